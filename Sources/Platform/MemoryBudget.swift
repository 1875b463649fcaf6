import Foundation

/// Keeps the memory that threads use at once under a limit. Work that needs more than the limit runs alone.
///
/// It is safe to share between threads because its state is only touched while `condition` is locked.
package final class MemoryBudget: @unchecked Sendable {
  /// A granted amount of memory. It returns to the budget when its last reference goes away.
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
  /// The waiting threads in order of arrival. They are served in that order, so small requests cannot starve a large
  /// one.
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
        // Cancellation does not signal the condition, so the wait has a timeout.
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
