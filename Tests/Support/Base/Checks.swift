import Synchronization

/// Collects what a callback is given on any thread.
package final class Recorder<Element: Sendable>: Sendable {
  private let elements = Mutex<[Element]>([])

  package init() {}
  package var all: [Element] { elements.withLock { $0 } }
  @Sendable package func add(_ element: Element) { elements.withLock { $0.append(element) } }
}

extension Sequence {
  /// Like `allSatisfy`, but false for no elements, so that a check cannot pass because its list came out empty.
  package func hasOnly(_ isRight: (Element) throws -> Bool) rethrows -> Bool {
    let verdicts = try map(isRight)
    return Set(verdicts) == [true]
  }
}
