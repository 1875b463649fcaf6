import Basics

/// Changes the face regions of one XMP packet, in MWG's style and Microsoft's alike.
struct SidecarRegions {
  struct Region: Sendable {
    /// In stored pixels.
    let box: Box
    /// Nil for a face that the user has taken from its person, or that is none.
    let name: String?
  }

  let regions: [Region]
  /// Upright.
  let size: PixelSize
  let orientation: Orientation

  /// A new sidecar starts from the photo's own XMP, since digiKam reads nothing else once there is a sidecar.
  func seed(from embedded: [UInt8]?) throws -> XMPPacket {
    guard let packet = try? XMPPacket(embedded ?? []) else { return try XMPPacket([]) }
    var stale = ["xmpNote:HasExtendedXMP"]
    if packet.hasRegionsOfAnotherShape(than: size, orientation: orientation) {
      stale += RegionStyle.allCases.map { String($0.list.prefix { $0 != "/" }) }
      stale += ["Iptc4xmpExt:PersonInImage", "Iptc4xmpExt:PersonInImageWDetails", "mediapro:People"]
    }
    for path in stale { try packet.remove(path) }
    return packet
  }

  /// Replaces the regions that lie on our faces, and keeps everything else.
  func apply(to packet: XMPPacket) throws {
    guard !packet.hasRegionsOfAnotherShape(than: size, orientation: orientation) else {
      throw Problem("its regions are for a picture of another shape; remove them, or the sidecar")
    }
    for style in [RegionStyle.mwg, .microsoft] {
      try removeReplaced(style, from: packet)
      for region in regions {
        guard let name = region.name else { continue }
        let entry = try packet.appendStructure(to: style.list)
        try packet.set("\(entry)/\(style.nameField)", to: name)
        if style == .mwg {
          try setArea(region.box, of: entry, in: packet)
        } else {
          try setRectangle(region.box, of: entry, in: packet)
        }
      }
      // digiKam stops reading at the first region without a name.
      let nameless = packet.elements(of: style.list).filter { packet.text("\($0)/\(style.nameField)") == nil }
      for entry in nameless { try packet.copy(entry, toEndOf: style.list) }
      for entry in nameless.reversed() { try packet.remove(entry) }
    }
  }

  private func removeReplaced(_ style: RegionStyle, from packet: XMPPacket) throws {
    let old = packet.elements(of: style.list).compactMap { path in packet.faceBox(at: path, style).map { (path, $0) } }
    let match = RegionMatch(old.map(\.1), faces: regions.map(\.box), orientation: orientation)
    for index in old.indices.reversed()
    where match.faces[index] != nil || regions.contains(where: { $0.box.overlap(match.regions[index]) > 0.25 }) {
      try packet.remove(old[index].0)
    }
  }

  private func setArea(_ box: Box, of entry: String, in packet: XMPPacket) throws {
    let stored = orientation.inverse.apply(to: size)
    for (field, value) in [("w", "\(stored.width)"), ("h", "\(stored.height)"), ("unit", "pixel")] {
      try packet.set("mwg-rs:Regions/mwg-rs:AppliedToDimensions/stDim:\(field)", to: value)
    }
    try packet.set("\(entry)/mwg-rs:Type", to: "Face")
    try packet.set("\(entry)/mwg-rs:Area/stArea:unit", to: "normalized")
    for (field, value) in [("x", box.midX), ("y", box.midY), ("w", box.width), ("h", box.height)] {
      try packet.set("\(entry)/mwg-rs:Area/stArea:\(field)", to: "\(value.toStoredPrecision)")
    }
  }

  private func setRectangle(_ box: Box, of entry: String, in packet: XMPPacket) throws {
    let numbers = [box.x, box.y, box.width, box.height].map { "\($0.toStoredPrecision)" }
    try packet.set("\(entry)/MPReg:Rectangle", to: numbers.joined(separator: ", "))
  }
}
