import Basics
import Foundation
import Platform

/// Another process with a store open, which keeps whatever lock its statements took until it is let go.
package final class SQLiteShell {
  package let program: Program

  package init(_ store: BytePath, running statements: String) async throws {
    let ready = Environment.temporaryDirectory / "likeness-ready-\(ShortID.random())"
    // It then waits for a writer to a pipe that never comes, which needs no child process to outlive it.
    let never = ready + ".pipe"
    guard mkfifo("\(never)", 0o600) == 0 else { throw SystemError("create", never) }
    let words = ["sqlite3", "\(store)", statements, ".output \(ready)", ".output \(never)"]
    program = try Program(words, environment: ProcessInfo.processInfo.environment)
    self.never = never
    try await eventually("sqlite3 to run its statements") { FileSystem.exists(ready) }
    try FileSystem.remove(ready)
  }

  private let never: BytePath
  private var isRunning = true

  deinit { kill() }

  /// As a power cut would: a transaction that it had begun is left as it is.
  package func kill() {
    guard isRunning else { return }
    isRunning = false
    program.signal(SIGKILL)
    _ = try? program.wait()
    try? FileSystem.remove(never)
  }
}
