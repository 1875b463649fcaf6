import Foundation

/// Keeps the memory that threads use at once under a limit. Work larger than the limit runs alone.
///
/// Sound to share because its state is only touched while `condition` is locked.
package final class MemoryBudget: @unchecked Sendable {
  /// It goes back to the budget with its last reference.
  package final class Share: Sendable {
    private let budget: MemoryBudget
    private let bytes: Int

    fileprivate init(of budget: MemoryBudget, bytes: Int) {
      self.budget = budget
      self.bytes = bytes
    }

    deinit { budget.takeBack(bytes) }
  }

  private let limit: Int
  private let condition = NSCondition()
  private var used = 0
  /// Those that wait, in the order in which they came, so that small requests cannot keep a large one out.
  private var line: [Thread] = []

  package init(bytes limit: Int) { self.limit = limit }

  /// Blocks until there is room. It is not reentrant: the holder of a share must not ask the same budget for more.
  package func share(of bytes: Int, cancellation: Cancellation) throws -> Share {
    let granted = min(bytes, limit)
    try condition.withLock {
      line.append(.current)
      defer {
        line.removeAll { $0 === Thread.current }
        condition.broadcast()
      }
      while used + granted > limit || line.first !== Thread.current {
        // Cancelling does not signal us, so we look now and then.
        _ = condition.wait(until: Date(timeIntervalSinceNow: 0.1))
        try cancellation.check()
      }
      used += granted
    }
    return Share(of: self, bytes: granted)
  }

  private func takeBack(_ bytes: Int) {
    condition.withLock {
      used -= bytes
      condition.broadcast()
    }
  }
}
