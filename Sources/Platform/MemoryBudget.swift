import Foundation

/// Keeps the memory that threads use at once under a limit. Work larger than the limit runs alone.
///
/// Sound to share because `used` is only touched while `condition` is locked.
package final class MemoryBudget: @unchecked Sendable {
  private let limit: Int
  private let condition = NSCondition()
  private var used = 0

  package init(bytes limit: Int) { self.limit = limit }

  /// Blocks until there is room. It is not reentrant: `body` must not ask the same budget for more.
  package func holding<Result>(_ bytes: Int, cancellation: Cancellation, _ body: () throws -> Result) throws -> Result {
    let share = min(bytes, limit)
    try condition.withLock {
      while used + share > limit {
        // Cancelling does not signal us, so we look now and then.
        _ = condition.wait(until: Date(timeIntervalSinceNow: 0.1))
        try cancellation.check()
      }
      used += share
    }
    defer {
      condition.withLock {
        used -= share
        condition.broadcast()
      }
    }
    return try body()
  }
}
