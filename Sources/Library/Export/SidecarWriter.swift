import Basics
import Foundation
import Media
import Model
import Platform

/// A file that may get a sidecar.
struct SidecarSubject: Sendable {
  let path: BytePath
  let isPhoto: Bool
  /// Upright.
  let size: PixelSize
  let orientation: Orientation
  /// The names of those that the last scan found.
  let sidecars: [BytePath]
  /// Whether it is a RAW file, or the photo of one.
  let hasRaw: Bool
  let picks: SidecarPicks
}

/// Writes names, ratings, marks and albums into sidecars. The photos themselves are never touched.
struct SidecarWriter {
  let catalog: Catalog
  let writeGuard: WriteGuard
  /// Whether a RAW file's sidecar takes the one name under which Lightroom looks for it.
  let isForLightroom: Bool

  func run() async throws -> (written: Int, failed: [FailedFile]) {
    let (subjects, faces) = try await catalog.read {
      (try $0.picks.sidecarSubjects(), Dictionary(grouping: try $0.faces.decidedInPhotos(), by: \.item.path))
    }
    return try await WorkerPool(name: "sidecars", threads: 1).runCancellable { cancellation in
      func isDecided(_ subject: SidecarSubject) -> Bool { !subject.picks.isEmpty || faces[subject.path] != nil }
      var written = 0
      var failed: [FailedFile] = []
      var visited: Set<BytePath> = []
      // Two files may share a sidecar, and the one without decisions must not take the other's out of it.
      for subject in subjects.filter(isDecided) + subjects.filter({ !isDecided($0) }) {
        try cancellation.check()
        let target = sidecar(of: subject)
        guard isDecided(subject) || (!visited.contains(target) && Self.holdsPicks(target)) else { continue }
        visited.insert(target)
        do {
          written += try write(subject, faces: faces[subject.path] ?? [], to: target) ? 1 : 0
        } catch {
          failed.append(FailedFile(path: target, reason: SystemError.cause(of: error)))
        }
      }
      return (written, failed)
    }
  }

  private func sidecar(of subject: SidecarSubject) -> BytePath {
    let path = subject.path
    let known: [BytePath] = subject.sidecars.filter { name in
      // The sidecar of its RAW file is read, but is not its own.
      let isOfPartner = Pairing(name.withoutExtension).role == .raw && Pairing(path.name).role != .raw
      return name.fileExtension == "xmp" && !isOfPartner
    }
    let usual: [BytePath] = [path + ".xmp", path.withoutExtension + ".xmp"]
    let candidates: [BytePath] = known.map { path.parent / $0 } + usual
    guard isForLightroom && subject.hasRaw else { return candidates.first(where: FileSystem.exists) ?? usual[0] }
    return candidates.first { $0.withoutExtension == path.withoutExtension && FileSystem.exists($0) } ?? usual[1]
  }

  /// What the user has taken back since must leave it again.
  private static func holdsPicks(_ sidecar: BytePath) -> Bool {
    guard let bytes = try? File(reading: sidecar).readAll(limit: XMPPacket.sizeLimit) else { return false }
    return Data(bytes).range(of: Data(SidecarPicks.sign.utf8)) != nil
  }

  /// Returns whether anything changed.
  private func write(_ subject: SidecarSubject, faces: [Face], to path: BytePath) throws -> Bool {
    let regions = SidecarRegions(
      regions: faces.map { .init(box: subject.orientation.inverse.apply(to: $0.box), name: $0.name) },
      size: subject.size,
      orientation: subject.orientation)
    let existing = try? FileStatus(path)
    let packet =
      try existing == nil
      ? regions.seed(from: Self.embeddedXMP(of: subject))
      : XMPPacket(File(reading: path).readAll(limit: XMPPacket.sizeLimit))
    let before = try packet.serialized()
    if !faces.isEmpty { try regions.apply(to: packet) }
    try subject.picks.apply(to: packet)
    let after = try packet.serialized()
    guard after != before else { return false }
    // The name may be a link to any file, and a video that starts with a zero reads as a blank packet.
    let sidecar = WriteGuard.Replaceable("the XMP sidecar that was read", isAgreed: true) { file in
      try file.status.version == existing?.version && file.path.fileExtension == "xmp" && MediaFormat(file) == nil
    }
    try writeGuard.write(to: path, replacing: sidecar) { try $0.write(after) }
    return true
  }

  private static func embeddedXMP(of subject: SidecarSubject) throws -> [UInt8]? {
    guard subject.isPhoto else { return try VideoInfo.describeWithTags(subject.path).1.xmp }
    return try Photo.open(subject.path, cancellation: Cancellation()) { $0.xmp }
  }
}
