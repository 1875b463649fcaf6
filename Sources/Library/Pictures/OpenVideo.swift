import Basics
import Media
import Model
import Platform

/// Keeps one video open between frames, on a thread of its own.
///
/// It is safe to share, because `open` is only touched on that one thread.
final class OpenVideo: @unchecked Sendable {
  private let thread = WorkerPool(name: "player", threads: 1)
  private var open: (item: ItemID, seeker: FrameSeeker)?

  func use<Value: Sendable>(
    _ item: ItemID, at path: BytePath, _ body: @escaping @Sendable (FrameSeeker, Cancellation) throws -> Value
  )
    async throws -> Value
  {
    try await thread.runCancellable { [self] cancellation in
      if open?.item != item { open = nil }
      let seeker = try open?.seeker ?? FrameSeeker(path: path, threads: min(Environment.processorCount, 4))
      open = (item, seeker)
      return try body(seeker, cancellation)
    }
  }
}
