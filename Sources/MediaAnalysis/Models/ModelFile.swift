import Basics
import Platform

/// A model's weights, as its publisher names them on Hugging Face.
struct ModelFile: Sendable {
  let repository: String
  let name: String
  let size: Int
  let checksum: String

  func read(from folder: BytePath) throws -> [UInt8] {
    let path = folder / name
    guard FileSystem.exists(path) else { throw Problem("the face model \(name) is not in \(folder)") }
    let bytes = try File(reading: path).read(count: size + 1)
    guard sha256(bytes) == checksum else {
      throw Problem("the face model \(path) is damaged or another version: its checksum is wrong")
    }
    return bytes
  }

  /// Does nothing where the folder holds the right file already.
  func download(
    into folder: BytePath, from endpoint: String, cancellation: Cancellation, progress: @escaping (Int) -> Void
  )
    throws
  {
    if (try? read(from: folder)) != nil { return }
    try WriteGuard().makeFolder(folder, permissions: 0o755)
    let url = "\(endpoint.hasSuffix("/") ? endpoint : endpoint + "/")\(repository)/resolve/main/\(name)"
    do {
      let bytes = try Download.fetch(url, limit: size * 2, cancellation: cancellation, onProgress: progress)
      guard sha256(bytes) == checksum else { throw Problem("the checksum is wrong") }
      // Whatever has the model's name in the models' folder is a damaged or older copy of it.
      let oldCopy = WriteGuard.Replaceable("a model", isAgreed: true) { $0.path.name == BytePath(name) }
      try WriteGuard().write(to: folder / name, replacing: oldCopy) { try $0.write(bytes) }
    } catch let problem as Problem {
      throw Problem("cannot download \(url): \(problem)")
    }
  }
}
