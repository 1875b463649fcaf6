import Basics
import CLinux
import Glibc

/// A lock that excludes every other holder, in this process or another, until it is released or the process ends.
///
/// The lock is on the directory itself, so that a wiped directory needs no lock file in it.
package final class DirectoryLock: Sendable {
  private let directory: File

  /// Returns nil if another holder has the lock.
  package init?(trying path: BytePath) throws {
    directory = try File(path, flags: O_RDONLY | O_DIRECTORY, operation: "lock")
    if flock(directory.descriptor, LOCK_EX | LOCK_NB) == 0 { return }
    if errno == EWOULDBLOCK { return nil }
    throw SystemError("lock", path)
  }

  package func release() { flock(directory.descriptor, LOCK_UN) }

  /// Waits for the lock without blocking a thread. The wait can be cancelled.
  package static func acquire(_ path: BytePath, onWait: @Sendable () -> Void = {}) async throws -> DirectoryLock {
    if let lock = try await WorkerPool.files.run({ try DirectoryLock(trying: path) }) { return lock }
    onWait()
    var wait = LockWait()
    defer { wait.end() }
    while let pause = wait.pause(limit: nil, holders: { LockHolder.all(of: path) }) {
      try await Task.sleep(for: pause)
      if let lock = try await WorkerPool.files.run({ try DirectoryLock(trying: path) }) { return lock }
    }
    throw Problem("\(path) is locked by \(LockWait.culprit(among: LockHolder.all(of: path)))")
  }
}
