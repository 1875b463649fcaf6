import Basics

/// One wait for a lock. If it lasts, the task that waits is told which process it waits for.
package struct LockWait: Sendable {
  private struct Policy: Sendable {
    var report: @Sendable (String?) -> Void = { _ in }
    var givesUp = false
  }

  @TaskLocal private static var policy: Policy = Policy()
  private static let moment: Duration = .milliseconds(400)

  private let policy = LockWait.policy
  private var start: ContinuousClock.Instant?
  private var lastLook: ContinuousClock.Instant?
  private var hasReported = false

  /// Takes over the current task's settings, so that the wait itself may be on a thread.
  package init() {}

  /// `report` gets a sentence when a wait in `work` has lasted a moment, and nil when that wait is over, on any thread.
  package static func reporting<Value>(
    to report: @escaping @Sendable (String?) -> Void, isolation: isolated (any Actor)? = #isolation,
    _ work: () async throws -> Value
  ) async rethrows -> Value {
    try await $policy.withValue(Policy(report: report), operation: work)
  }

  /// For work that may be left to a later start: it throws where other work would report a wait.
  package static func givingUp<Value>(isolation: isolated (any Actor)? = #isolation, _ work: () async throws -> Value)
    async rethrows -> Value
  {
    try await $policy.withValue(Policy(givesUp: true), operation: work)
  }

  /// Call it each time that the lock was found taken. Returns how long to pause, or nil to give up.
  package mutating func pause(limit: Duration?, holders: () -> [LockHolder]) -> Duration? {
    let now = ContinuousClock.now
    let waited = now - (start ?? now)
    start = start ?? now
    if let limit, waited >= limit { return nil }
    if waited >= Self.moment {
      if policy.givesUp { return nil }
      if !hasReported && lastLook.map({ now - $0 > Self.moment }) ?? true {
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

  /// For a wait that is not for a lock: tells the task the reason for as long as `wait` runs.
  package func announcing(_ reason: String, during wait: () throws -> Void) rethrows {
    policy.report(reason)
    defer { policy.report(nil) }
    try wait()
  }

  /// The one to name of those who hold a lock. A suspended process will not let go by itself.
  package static func culprit(among holders: [LockHolder]) -> String {
    let others = holders.filter { !$0.isThisProcess }
    let likeliest = others.first(where: \.isSuspended) ?? others.first(where: \.isExclusive) ?? others.first
    return likeliest?.description ?? "another process"
  }

  /// Work of this same process is shown as progress already.
  private mutating func reportIfForeign(_ holders: [LockHolder]) {
    guard holders.isEmpty || holders.contains(where: { !$0.isThisProcess }) else { return }
    hasReported = true
    policy.report("waiting for \(Self.culprit(among: holders))")
  }
}
