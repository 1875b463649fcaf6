import Basics
import Foundation

/// Downloads a file whose size and SHA-256 are known. It gets its name only once it is complete and verified.
///
/// Until then it is called NAME.part, and a later download resumes from that file.
package struct Download {
  /// The download gives up after this many tries in a row that bring no new bytes.
  private static let mostFruitlessTries = 4
  private static let longestWait = Duration.seconds(300)
  /// This much is left free, because a full disk would stop the library's own stores from working.
  private static let spareBytes = 50_000_000
  private static let busyStatuses = [429, 500, 502, 503, 504]

  private let url: String
  private let size: Int
  private let checksum: String
  private let listener: LockWait

  /// - Parameter listener: Tells the calling task why the download is waiting.
  package init(_ url: String, size: Int, checksum: String, listener: LockWait = LockWait()) {
    self.listener = listener
    self.url = url
    self.size = size
    self.checksum = checksum
  }

  /// Downloads to `target`, replacing any file of that name. The caller must keep other processes out of the folder.
  /// Blocks.
  /// - Parameter onProgress: Gets the number of bytes so far.
  package func run(to target: BytePath, cancellation: Cancellation, onProgress: @escaping (Int) -> Void) throws {
    let part = try File(target + ".part", flags: O_RDWR | O_CREAT | O_NOFOLLOW, operation: "write")
    defer { if (try? part.status.size) == 0 { try? FileSystem.remove(part.path) } }
    try checkSpace(for: part)
    try fill(part, cancellation: cancellation, onProgress: onProgress)
    guard try sha256(of: part, cancellation: cancellation) == checksum else {
      try part.empty()
      throw Problem("the checksum is wrong")
    }
    try part.setPermissions(0o644)
    try systemCall("write", target) { fsync(part.descriptor) }
    try FileSystem.move(part.path, to: target)
  }

  private func checkSpace(for part: File) throws {
    let needed = size - (try part.status.size) + Self.spareBytes
    let free = try FileSystem.freeBytes(at: part.path)
    guard needed > free else { return }
    throw Problem("it needs \(needed.asByteSize) in \(part.path.parent), and \(free.asByteSize) is free")
  }

  private func fill(_ part: File, cancellation: Cancellation, onProgress: @escaping (Int) -> Void) throws {
    var furthest = try part.status.size
    var fruitlessTries = 0
    while try part.status.size < size {
      let outcome = try Transfer(into: part, limit: size, cancellation: cancellation, onProgress: onProgress).run(url)
      let reached = try part.status.size
      fruitlessTries = reached > furthest ? 0 : fruitlessTries + 1
      furthest = max(furthest, reached)
      let isLastTry = fruitlessTries >= Self.mostFruitlessTries
      switch outcome {
      case .finished: return
      case .broken(let reason):
        // A server that cannot be reached at all is reported at once.
        if isLastTry || furthest == 0 { throw Problem(reason) }
        try Self.wait(.milliseconds(500) * fruitlessTries, cancellation: cancellation)
      case .refused(let status, let retryAfter):
        guard Self.busyStatuses.contains(status), !isLastTry else { throw Problem("the server answered \(status)") }
        let pause = retryAfter ?? .seconds(fruitlessTries)
        guard pause <= Self.longestWait else {
          throw Problem("the server answered \(status), and asks to wait \(pause.components.seconds / 60) min")
        }
        let reason = "the server answered \(status); waiting \(pause.components.seconds) s before the next try"
        try listener.announcing(reason) { try Self.wait(pause, cancellation: cancellation) }
      }
    }
  }

  private static func wait(_ pause: Duration, cancellation: Cancellation) throws {
    let end = ContinuousClock.now + pause
    while .now < end {
      try cancellation.check()
      Thread.sleep(forTimeInterval: 0.05)
    }
  }
}
