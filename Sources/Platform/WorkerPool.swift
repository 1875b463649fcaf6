import CLinux
import Foundation
import Synchronization

/// Threads for blocking work, which would stall Swift's cooperative pool. The threads start when they are first needed.
package final class WorkerPool: Sendable {
  /// The pool for short file operations that someone is waiting for.
  package static let files = WorkerPool(name: "files", threads: 4)
  /// The pool for paths that the user typed. Such a path may be on a mount that hangs, which must not hold up other
  /// work.
  package static let typedPaths = WorkerPool(name: "paths", threads: 4)
  static let stackSize = 8 << 20

  package let threadCount: Int
  private let name: String
  private let isBackground: Bool
  private let queue = JobQueue()

  package init(name: String, threads: Int, isBackground: Bool = false) {
    self.name = name
    self.threadCount = max(threads, 1)
    self.isBackground = isBackground
  }

  deinit { queue.close() }

  /// Runs `work` even if the task is cancelled meanwhile.
  package func run<Value: Sendable>(_ work: @escaping @Sendable () throws -> Value) async throws -> Value {
    try await withCheckedThrowingContinuation { continuation in
      submit { continuation.resume(with: Result(catching: work)) }
    }
  }

  /// Runs `work` unless the task is cancelled first. Long work should check the `Cancellation` as it goes.
  package func runCancellable<Value: Sendable>(_ work: @escaping @Sendable (Cancellation) throws -> Value)
    async throws -> Value
  {
    let cancellation = Cancellation()
    return try await withTaskCancellationHandler {
      try await run {
        try cancellation.check()
        return try work(cancellation)
      }
    } onCancel: {
      cancellation.cancel()
    }
  }

  package func submit(_ job: @escaping @Sendable () -> Void) {
    guard queue.push(job, threadLimit: threadCount) else { return }
    let thread = Thread { [queue, name, isBackground] in
      // The name reaches the kernel, and so `top` and `perf`, only if the thread sets it itself.
      Thread.current.name = name
      if isBackground { likeness_lower_thread_priority() }
      while let job = queue.next() { job() }
    }
    thread.stackSize = Self.stackSize
    thread.start()
  }

  /// Calls `body` for 0..<count on the calling thread and up to `threads - 1` more, and waits for all.
  package static func parallel(count: Int, threads: Int, _ body: @Sendable (Int) -> Void) {
    let next = Atomic(0)
    DispatchQueue.concurrentPerform(iterations: max(1, min(threads, count))) { _ in
      while case let index = next.add(1, ordering: .relaxed).oldValue, index < count { body(index) }
    }
  }
}

/// The waiting jobs of a pool. It is safe to share because every property is only touched while `condition` is locked.
private final class JobQueue: @unchecked Sendable {
  private let condition = NSCondition()
  private var jobs: ArraySlice<@Sendable () -> Void> = []
  private var threads = 0
  private var idle = 0
  private var isClosed = false

  /// Adds a job. Returns whether the caller must start another thread.
  func push(_ job: @escaping @Sendable () -> Void, threadLimit: Int) -> Bool {
    condition.withLock {
      jobs.append(job)
      condition.signal()
      guard jobs.count > idle, threads < threadLimit else { return false }
      threads += 1
      return true
    }
  }

  func next() -> (@Sendable () -> Void)? {
    condition.withLock {
      idle += 1
      while jobs.isEmpty && !isClosed { condition.wait() }
      idle -= 1
      defer { if jobs.isEmpty { jobs = [] } }
      return jobs.popFirst()
    }
  }

  func close() {
    condition.withLock {
      isClosed = true
      condition.broadcast()
    }
  }
}

/// Carries a task's cancellation to a thread.
package final class Cancellation: Sendable {
  private let flag = Atomic(false)

  package init() {}
  package var isCancelled: Bool { flag.load(ordering: .relaxed) }
  package func cancel() { flag.store(true, ordering: .relaxed) }

  package func check() throws {
    if isCancelled { throw CancellationError() }
  }
}
