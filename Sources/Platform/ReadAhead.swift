import Foundation

/// Makes elements on a thread of its own while the caller's thread uses them, so that neither waits for the other.
///
/// Sound to share: `produce` is only called on that one thread, and the rest only touched while `condition` is locked.
package final class ReadAhead<Element>: @unchecked Sendable {
  private let condition = NSCondition()
  private let capacity: Int
  private let produce: () throws -> Element?
  private var waiting: [Element] = []
  /// Nil while the thread still runs.
  private var ending: Result<Void, any Error>?
  private var isStopping = false

  /// Blocks until `produce` has returned nil or either closure has thrown. Neither is called after that.
  /// - Parameter capacity: How many elements may be made before their turn.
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

  /// Returns whether more is wanted.
  private func awaitRoom() -> Bool {
    condition.withLock {
      while waiting.count >= capacity && !isStopping { condition.wait() }
      return !isStopping
    }
  }

  /// An error comes after the elements that were made before it.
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
