import Basics
import Media
import Model
import Platform

/// Writes names as regions into sidecars. The photos themselves are never touched.
struct SidecarWriter {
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
      let orientation = orientations[faces[0].item.id] ?? .upright
      let regions = SidecarRegions(
        regions: faces.map { .init(box: orientation.inverse.apply(to: $0.box), name: $0.name) },
        size: faces[0].item.size, orientation: orientation)
      let known: [BytePath] = (sidecars[path] ?? []).filter { name in
        // The sidecar of its RAW file is read, but is not its own.
        let isOfPartner = Pairing(name.withoutExtension).role == .raw && Pairing(path.name).role != .raw
        return name.fileExtension == "xmp" && !isOfPartner
      }
      let usual: [BytePath] = [path + ".xmp", path.withoutExtension + ".xmp"]
      let candidates: [BytePath] = known.map { path.parent / $0 } + usual
      let target = try await WorkerPool.files.run { candidates.first(where: FileSystem.exists) ?? usual[0] }
      do {
        let hasChanged = try await WorkerPool.files.run { try write(regions, of: path, to: target) }
        written += hasChanged ? 1 : 0
      } catch {
        failed.append(FailedFile(path: target, reason: (error as? SystemError)?.cause ?? "\(error)"))
      }
    }
    return (written, failed)
  }

  /// Returns whether anything changed.
  private func write(_ regions: SidecarRegions, of photo: BytePath, to path: BytePath) throws -> Bool {
    let existing = try? FileStatus(path)
    let packet =
      try existing == nil
      ? regions.seed(from: Photo.open(photo, cancellation: Cancellation()) { $0.xmp })
      : XMPPacket(File(reading: path).readAll(limit: XMPPacket.sizeLimit))
    let before = try packet.serialized()
    try regions.apply(to: packet)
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
