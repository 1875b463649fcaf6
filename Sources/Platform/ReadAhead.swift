import Foundation

/// Produces elements on a thread of its own while the caller's thread consumes them, so that neither waits for the
/// other.
///
/// It is safe to share between threads because only its own thread calls `produce`, and the other state is only touched
/// while `condition` is locked.
package final class ReadAhead<Element>: @unchecked Sendable {
  private let condition = NSCondition()
  private let capacity: Int
  private let produce: () throws -> Element?
  private var waiting: [Element] = []
  /// How the producing thread ended, or nil while it still runs.
  private var ending: Result<Void, any Error>?
  private var isStopping = false

  /// Blocks until `produce` has returned nil or either closure has thrown. Neither is called after that.
  /// - Parameter capacity: How many elements may be waiting to be consumed.
  package static func run(capacity: Int, produce: @escaping () throws -> Element?, consume: (Element) throws -> Void)
    throws
  {
    let line = ReadAhead(capacity: capacity, produce: produce)
    // The thread inherits the caller's priority.
    let thread = Thread { line.fill() }
    thread.name = "read-ahead"
    thread.stackSize = WorkerPool.stackSize
    thread.start()
    defer { line.stop() }
    while let element = try line.take() { try consume(element) }
  }

  private init(capacity: Int, produce: @escaping () throws -> Element?) {
    self.capacity = max(capacity, 1)
    self.produce = produce
  }

  private func fill() {
    let outcome = Result {
      while awaitRoom(), let element = try produce() { change { waiting.append(element) } }
    }
    change { ending = outcome }
  }

  /// Waits until the queue has room. Returns whether more elements are wanted.
  private func awaitRoom() -> Bool {
    condition.withLock {
      while waiting.count >= capacity && !isStopping { condition.wait() }
      return !isStopping
    }
  }

  /// Returns the next element. If the producer failed, its error is thrown after the elements that it had produced.
  private func take() throws -> Element? {
    try change {
      while waiting.isEmpty && ending == nil { condition.wait() }
      guard waiting.isEmpty else { return waiting.removeFirst() }
      try ending?.get()
      return nil
    }
  }

  private func stop() {
    change { isStopping = true }
    condition.withLock {
      while ending == nil { condition.wait() }
      waiting = []
    }
  }

  private func change<Value>(_ body: () throws -> Value) rethrows -> Value {
    try condition.withLock {
      defer { condition.broadcast() }
      return try body()
    }
  }
}
