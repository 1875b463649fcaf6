import Basics
import Platform

/// Keeps one compiled model in a file, since loading that takes a fraction of the time of compiling it again.
///
/// The file ends in a hash of its bytes and of everything that the compiling depends on. So a file that is damaged, or
/// is from another processor or another build, is passed over and replaced. A failure to read or write it is ignored.
/// Every call blocks.
package struct NetworkCache: Sendable {
  /// A compiled model, whose bytes last as long as the mapping of its file.
  struct Stored {
    let file: MappedFile
    let bytes: UnsafeRawBufferPointer
  }

  private static let sealLength = MemoryLayout<Int>.size
  /// The variables with which the runtime can be held to fewer instructions than the processor has.
  private static let limitingVariables = ["OV_CPU_MAX_ISA", "ONEDNN_MAX_CPU_ISA", "DNNL_MAX_CPU_ISA"]
  private static let largestFile = 500_000_000

  private let path: BytePath
  private let circumstances: String

  /// - Parameters:
  ///   - path: The file.
  ///   - checksum: That of the published model. How it is rewritten is a matter of the program's build.
  ///   - runtime: The runtime that compiles it.
  ///   - environment: The variables that the runtime obeys.
  package init(path: BytePath, checksum: String, runtime: Runtime, environment: Environment) {
    self.path = path
    let build = (try? FileStatus(Environment.executable).version) ?? 0
    let limits = Self.limitingVariables.map { environment[$0] ?? "" }
    circumstances = ([checksum, "\(build)", runtime.version, Processors.features] + limits).joined(separator: "\n")
  }

  /// Returns the compiled model, if the file has the right one.
  func read() -> Stored? {
    guard let file = try? File(reading: path), let size = try? file.status.size, size > Self.sealLength,
      let mapped = try? MappedFile(file, size: size, appendix: [])
    else { return nil }
    let model = UnsafeRawBufferPointer(rebasing: mapped.bytes[..<(size - Self.sealLength)])
    return mapped.bytes[model.count..<size].elementsEqual(seal(of: model)) ? Stored(file: mapped, bytes: model) : nil
  }

  /// Replaces the file by what `export` writes to the path that it is given. That is nil if nothing can be kept.
  func write<Result>(by export: (String?) throws -> Result) rethrows -> Result {
    _ = try? WriteGuard().makeFolder(path.parent, permissions: 0o700)
    let pending = try? PendingFile(path, permissions: 0o600)
    let result = try export(pending?.openPath.description)
    guard let pending, let model = try? pending.file.readAll(limit: Self.largestFile), !model.isEmpty,
      (try? pending.file.write(model.withUnsafeBytes(seal), at: model.count)) != nil
    else { return result }
    try? pending.commit(replacing: true)
    return result
  }

  private func seal(of model: UnsafeRawBufferPointer) -> [UInt8] {
    let hash = ContentHasher.short(model, seed: ContentHasher.short(Array(circumstances.utf8), seed: 0))
    return withUnsafeBytes(of: hash, Array.init)
  }
}
