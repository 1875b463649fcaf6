import Basics
import CSQLite
import Foundation
import Platform

/// Decides how long a connection waits for a lock, and reports which process holds it. It is used only on its
/// connection's thread.
final class BusyHandler {
  /// How long a connection may wait during one closure, and what cancels the wait.
  struct Patience: Sendable {
    var limit: Duration
    var cancellation: Cancellation?
    var wait = LockWait()
  }

  /// Every open connection locks the bytes of the WAL index from this offset on, so those locks block nobody.
  private static let firstIdleByte = 128

  var patience = Patience(limit: .seconds(60))
  private let path: BytePath

  init(path: BytePath) { self.path = path }

  func install(in handle: OpaquePointer) {
    let callback: @convention(c) (UnsafeMutableRawPointer?, Int32) -> Int32 = { context, _ in
      context.map { Unmanaged<BusyHandler>.fromOpaque($0).takeUnretainedValue().pause() } == true ? 1 : 0
    }
    sqlite3_busy_handler(handle, callback, Unmanaged.passUnretained(self).toOpaque())
  }

  /// Sleeps briefly, and returns whether SQLite should try the lock again.
  private func pause() -> Bool {
    guard patience.cancellation?.isCancelled != true else { return false }
    let limit = patience.limit
    guard let pause = patience.wait.pause(limit: limit, holders: { [path] in Self.holders(at: path) }) else {
      return false
    }
    Thread.sleep(forTimeInterval: pause / .seconds(1))
    return true
  }

  static func holders(at path: BytePath) -> [LockHolder] {
    guard FileSystem.exists(path + "-shm") else { return LockHolder.all(of: path) }
    return LockHolder.all(of: path).filter(\.isExclusive)
      + LockHolder.all(of: path + "-shm").filter { $0.isExclusive || $0.offset < firstIdleByte }
  }

  static func culprit(at path: BytePath) -> String { LockWait.culprit(among: holders(at: path)) }
}
