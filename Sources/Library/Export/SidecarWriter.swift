import Basics
import Media
import Model
import Platform

/// Writes names as MWG regions into sidecars. The photos themselves are never touched.
struct SidecarWriter {
  private struct Region: Sendable {
    /// In stored pixels.
    let box: Box
    /// Nil for a face that the user has taken from its person, or that is none.
    let name: String?
  }

  let catalog: Catalog
  let writeGuard: WriteGuard

  func run() async throws -> (written: Int, failed: [FailedFile]) {
    let (faces, turned, sidecars) = try await catalog.read {
      (try $0.faces.decidedInPhotos(), try $0.items.turnedAssets(), try $0.files.sidecars())
    }
    let orientations = Dictionary(uniqueKeysWithValues: turned.map { ($0.item, $0.orientation) })
    var written: Int = 0
    var failed: [FailedFile] = []
    for (path, faces) in Dictionary(grouping: faces, by: \.item.path).sorted(on: \.key) {
      let back = (orientations[faces[0].item.id] ?? .upright).inverse
      let regions = faces.map { Region(box: back.apply(to: $0.box), name: $0.name) }
      let known: [BytePath] = (sidecars[path] ?? []).filter { name in
        // The sidecar of its RAW file is read, but is not its own.
        let isOfPartner = Pairing(name.withoutExtension).role == .raw && Pairing(path.name).role != .raw
        return name.fileExtension == "xmp" && !isOfPartner
      }
      let usual: [BytePath] = [path + ".xmp", path.withoutExtension + ".xmp"]
      let candidates: [BytePath] = known.map { path.parent / $0 } + usual
      let target = try await WorkerPool.files.run { candidates.first(where: FileSystem.exists) ?? usual[0] }
      do {
        let storedSize = back.apply(to: faces[0].item.size)
        let hasChanged = try await WorkerPool.files.run { try write(regions, storedSize: storedSize, to: target) }
        written += hasChanged ? 1 : 0
      } catch {
        failed.append(FailedFile(path: target, reason: (error as? SystemError)?.cause ?? "\(error)"))
      }
    }
    return (written, failed)
  }

  /// Replaces the regions that lie on our faces, and keeps everything else. Returns whether anything changed.
  private func write(_ regions: [Region], storedSize: PixelSize, to path: BytePath) throws -> Bool {
    let existing = try? FileStatus(path)
    let packet = try XMPPacket(existing == nil ? [] : File(reading: path).readAll(limit: XMPPacket.sizeLimit))
    let before = try packet.serialized()
    for old in packet.elements(of: RegionStyle.mwg.list).reversed() {
      if let box = packet.faceBox(at: old, .mwg), regions.contains(where: { $0.box.overlap(box) > 0.25 }) {
        try packet.remove(old)
      }
    }
    for region in regions {
      guard let name = region.name else { continue }
      for (field, value) in [("w", "\(storedSize.width)"), ("h", "\(storedSize.height)"), ("unit", "pixel")] {
        try packet.set("mwg-rs:Regions/mwg-rs:AppliedToDimensions/stDim:\(field)", to: value)
      }
      let entry = try packet.appendStructure(to: RegionStyle.mwg.list)
      try packet.set("\(entry)/mwg-rs:Name", to: name)
      try packet.set("\(entry)/mwg-rs:Type", to: "Face")
      try packet.set("\(entry)/mwg-rs:Area/stArea:unit", to: "normalized")
      for (field, value) in [
        ("x", region.box.midX), ("y", region.box.midY), ("w", region.box.width), ("h", region.box.height),
      ] {
        try packet.set("\(entry)/mwg-rs:Area/stArea:\(field)", to: "\(value.toStoredPrecision)")
      }
    }
    let after = try packet.serialized()
    guard after != before else { return false }
    // The name may be a link to any file, and a video that starts with a zero reads as a blank packet.
    let sidecar = WriteGuard.Replaceable("the XMP sidecar that was read", isAgreed: true) { file in
      try file.status.version == existing?.version && file.path.fileExtension == "xmp" && MediaFormat(file) == nil
    }
    try writeGuard.write(to: path, replacing: sidecar) { try $0.write(after) }
    return true
  }
}
