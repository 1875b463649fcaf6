import Basics
import Platform

/// One file of a model, as its publisher names it on Hugging Face.
package struct ModelFile: Codable, Sendable {
  package let repository: String
  package var revision = "main"
  package let name: String
  package let size: Int
  let checksum: String

  /// Reads and verifies the whole file. This is meant for the face models, which are small enough to hold in memory.
  func read(from folder: BytePath) throws -> [UInt8] {
    let path = folder / name
    guard FileSystem.exists(path) else { throw Problem("the face model \(name) is not in \(folder)") }
    let bytes = try File(reading: path).read(count: size + 1)
    guard sha256(bytes) == checksum else {
      throw Problem("the face model \(path) is damaged or another version: its checksum is wrong")
    }
    return bytes
  }

  /// Throws unless the folder holds exactly this file. Blocks.
  func check(in folder: BytePath, cancellation: Cancellation) throws {
    let path = folder / name
    guard FileSystem.exists(path) else { throw Problem("\(name) is not in \(folder)") }
    let file = try File(reading: path)
    guard try file.status.size == size, try sha256(of: file, cancellation: cancellation) == checksum else {
      throw Problem("\(path) is damaged or another version: its checksum is wrong")
    }
  }

  /// Downloads the file, unless the folder already holds the right one. Blocks.
  fileprivate func download(
    into folder: BytePath, from endpoint: String, listener: LockWait, cancellation: Cancellation,
    progress: @escaping (Int) -> Void
  ) throws {
    if (try? check(in: folder, cancellation: cancellation)) != nil { return }
    let url = "\(endpoint.hasSuffix("/") ? endpoint : endpoint + "/")\(repository)/resolve/\(revision)/\(name)"
    do {
      let download = Download(url, size: size, checksum: checksum, listener: listener)
      try download.run(to: folder / name, cancellation: cancellation, onProgress: progress)
    } catch let problem as Problem {
      throw Problem("cannot download \(url): \(problem)")
    }
  }
}

extension [ModelFile] {
  package var totalSize: Int { map(\.size).reduce(0, +) }

  /// Downloads the files that are missing or wrong, from huggingface.co or `$HF_ENDPOINT`.
  /// - Parameter progress: Gets the number of bytes so far, on any thread.
  package func download(into folder: BytePath, environment: Environment, progress: @escaping @Sendable (Int) -> Void)
    async throws
  {
    let endpoint = environment["HF_ENDPOINT"] ?? "https://huggingface.co"
    _ = try await WorkerPool.files.run { try WriteGuard().makeFolder(folder, permissions: 0o755) }
    // Photo libraries share their models, so another process may be downloading the same files.
    let lock = try await DirectoryLock.acquire(folder)
    defer { lock.release() }
    let listener = LockWait()
    try await WorkerPool(name: "download", threads: 1).runCancellable { cancellation in
      var done = 0
      for file in self {
        try file.download(into: folder, from: endpoint, listener: listener, cancellation: cancellation) { [done] in
          progress(done + $0)
        }
        done += file.size
      }
    }
  }
}
