import Platform
import Synchronization

/// Starts tasks and counts those that are still running, so that a key script can wait until a key has had all its
/// effects.
final class TaskTally: Sendable {
  private let state = Mutex<(running: Int, waiters: [CheckedContinuation<Void, Never>])>((0, []))
  private let onWait: @Sendable (String?) -> Void

  /// `onWait` is told when a task waits for another process.
  init(onWait: @escaping @Sendable (String?) -> Void) { self.onWait = onWait }

  /// Runs `work` once the tasks of `earlier` have ended.
  @discardableResult
  func start(after earlier: [Task<Void, Never>?] = [], _ work: @escaping @Sendable () async -> Void) -> Task<
    Void, Never
  > {
    state.withLock { $0.running += 1 }
    return Task {
      for task in earlier { await task?.value }
      await LockWait.reporting(to: onWait, work)
      noteEnd()
    }
  }

  func waitUntilIdle() async {
    await withCheckedContinuation { waiter in
      state.withLock { state in
        if state.running == 0 { waiter.resume() } else { state.waiters.append(waiter) }
      }
    }
  }

  private func noteEnd() {
    state.withLock { state in
      state.running -= 1
      guard state.running == 0 else { return }
      for waiter in state.waiters { waiter.resume() }
      state.waiters = []
    }
  }
}
