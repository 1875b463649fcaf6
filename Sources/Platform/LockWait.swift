import Basics

/// One wait for a lock. If the wait is long, the waiting task is told which process holds the lock.
package struct LockWait: Sendable {
  private struct Policy: Sendable {
    var report: @Sendable (String?) -> Void = { _ in }
    var givesUp = false
  }

  @TaskLocal private static var policy: Policy = Policy()
  /// A wait that is shorter than this is not reported.
  private static let grace: Duration = .milliseconds(400)

  private let policy = LockWait.policy
  private var start: ContinuousClock.Instant?
  private var lastLook: ContinuousClock.Instant?
  private var hasReported = false

  /// Copies the current task's policy, so that the wait itself can happen on another thread.
  package init() {}

  /// Runs `work`, and reports its long waits. `report` gets a sentence when a wait has lasted for `grace`, and nil when
  /// that wait is over. It may be called on any thread.
  package static func reporting<Value>(
    to report: @escaping @Sendable (String?) -> Void, isolation: isolated (any Actor)? = #isolation,
    _ work: () async throws -> Value
  ) async rethrows -> Value {
    try await $policy.withValue(Policy(report: report), operation: work)
  }

  /// Runs work that can be left for a later start. Where other work would report a long wait, this work throws.
  package static func givingUp<Value>(isolation: isolated (any Actor)? = #isolation, _ work: () async throws -> Value)
    async rethrows -> Value
  {
    try await $policy.withValue(Policy(givesUp: true), operation: work)
  }

  /// Returns how long to pause before the next try, or nil to give up. Call it each time that the lock is found taken.
  package mutating func pause(limit: Duration?, holders: () -> [LockHolder]) -> Duration? {
    let now = ContinuousClock.now
    let waited = now - (start ?? now)
    start = start ?? now
    if let limit, waited >= limit { return nil }
    if waited >= Self.grace {
      if policy.givesUp { return nil }
      if !hasReported && lastLook.map({ now - $0 > Self.grace }) ?? true {
        lastLook = now
        reportIfForeign(holders())
      }
    }
    return (waited / 2).clamped(to: .milliseconds(1)...(.milliseconds(32)))
  }

  package mutating func end() {
    if hasReported { policy.report(nil) }
    start = nil
    hasReported = false
  }

  /// Reports `reason` to the task while `wait` runs. This is for waits that are not for a lock.
  package func announcing(_ reason: String, during wait: () throws -> Void) rethrows {
    policy.report(reason)
    defer { policy.report(nil) }
    try wait()
  }

  /// Describes the holder that most likely causes the wait. A suspended one comes first, since it will not let go by
  /// itself.
  package static func culprit(among holders: [LockHolder]) -> String {
    let others = holders.filter { !$0.isThisProcess }
    let likeliest = others.first(where: \.isSuspended) ?? others.first(where: \.isExclusive) ?? others.first
    return likeliest?.description ?? "another process"
  }

  /// Reports the wait unless this process holds the lock itself, in which case its work is already shown as progress.
  private mutating func reportIfForeign(_ holders: [LockHolder]) {
    guard holders.isEmpty || holders.contains(where: { !$0.isThisProcess }) else { return }
    hasReported = true
    policy.report("waiting for \(Self.culprit(among: holders))")
  }
}
