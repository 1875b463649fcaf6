import Basics
import Catalog
import Metadata

/// Changes the face regions of one XMP packet, in MWG's style and Microsoft's alike.
struct SidecarRegions {
  /// Another program's region conflicts with one of the user's faces if they overlap by more than this.
  private static let conflictingOverlap = 0.25

  let regions: [DecidedFace]
  /// The size of the upright picture.
  let size: PixelSize
  let orientation: Orientation

  /// Returns a file's own XMP, without its people if they were tagged before the picture was cropped.
  func fitting(_ embedded: [UInt8]?) throws -> XMPPacket {
    guard let packet = try? XMPPacket(embedded ?? []) else { return try XMPPacket([]) }
    let isStale = packet.hasRegionsOfAnotherShape(than: size, orientation: orientation)
    let people = isStale ? RegionStyle.allCases.map(\.property) + XMPPacket.peopleLists : []
    for path in ["xmpNote:HasExtendedXMP"] + people { try packet.remove(path) }
    return packet
  }

  /// Writes the faces into the packet. It moves aside the regions that give one of them another name, and keeps
  /// everything else.
  func apply(to packet: XMPPacket, noting ledger: inout SidecarLedger) throws {
    guard !regions.isEmpty else { return }
    guard !packet.hasRegionsOfAnotherShape(than: size, orientation: orientation) else {
      throw Problem("its regions are for a picture of another shape; remove them, or the sidecar")
    }
    for style in SidecarLedger.writtenStyles {
      let agreed = try displaceDiffering(style, in: packet, noting: &ledger)
      let missing = regions.indices.filter { !agreed.contains($0) }.map { regions[$0] }
      for region in missing {
        guard let name = region.name else { continue }
        let entry = try packet.appendStructure(to: style.list)
        try packet.set("\(entry)/\(style.nameField)", to: name)
        if style == .mwg {
          try setArea(region.box, of: entry, in: packet, noting: &ledger)
        } else {
          try setRectangle(region.box, of: entry, in: packet)
        }
        ledger.noteRegion(named: name, at: region.box, style)
      }
      // digiKam stops reading at the first region without a name, so those regions are moved to the end.
      let nameless = packet.elements(of: style.list).filter { packet.text("\($0)/\(style.nameField)") == nil }
      for entry in nameless { try packet.copy(entry, toEndOf: style.list) }
      for entry in nameless.reversed() { try packet.remove(entry) }
    }
  }

  /// Moves aside the regions that conflict with the user's faces. Returns the indices of the faces that the packet
  /// already has.
  private func displaceDiffering(_ style: RegionStyle, in packet: XMPPacket, noting ledger: inout SidecarLedger) throws
    -> Set<Int>
  {
    let old = packet.elements(of: style.list).compactMap { path in
      packet.faceBox(at: path, style).map { (path: path, box: $0) }
    }
    let match = RegionMatch(old.map(\.box), faces: regions.map(\.box), orientation: orientation)
    var agreed: Set<Int> = []
    for (index, region) in old.enumerated().reversed() {
      if let face = match.faces[index], let name = regions[face].name,
        packet["\(region.path)/\(style.nameField)"] == name
      {
        agreed.insert(face)
      } else if match.faces[index] != nil
        || regions.contains(where: { $0.box.overlap(match.regions[index]) > Self.conflictingOverlap })
      {
        try ledger.displace(region.path, style, in: packet)
      }
    }
    return agreed
  }

  private func setArea(_ box: Box, of entry: String, in packet: XMPPacket, noting ledger: inout SidecarLedger) throws {
    let stored = orientation.inverse.apply(to: size)
    // Existing dimensions are kept, because another program's regions may be measured in those pixels.
    for (field, value) in [("w", "\(stored.width)"), ("h", "\(stored.height)"), ("unit", "pixel")] {
      let path = "mwg-rs:Regions/mwg-rs:AppliedToDimensions/stDim:\(field)"
      if packet[path] == nil { try ledger.set(path, to: value, in: packet) }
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
