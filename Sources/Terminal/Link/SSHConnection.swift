import Basics
import Platform

/// The TCP connection over which the user has reached this tmux session, if any.
struct SSHConnection {
  /// Asking starts a process.
  private static let askingInterval = Duration.seconds(5)

  private var socket: TCPSocket?
  private var lastAsked: ContinuousClock.Instant?

  var isOpen: Bool { socket != nil }

  /// Nil where tmux runs on another machine, and has only lent its TERM.
  init?(ofTmuxIn environment: Environment) {
    guard environment["TMUX"] != nil else { return nil }
    reopenIfClosed(at: .now)
  }

  /// Our own environment names the connection that started the shell. tmux knows the one that attached last.
  mutating func reopenIfClosed(at now: ContinuousClock.Instant) {
    guard !isOpen, lastAsked.map({ now - $0 > Self.askingInterval }) ?? true else { return }
    lastAsked = now
    var answer: [UInt8] = []
    let words = ["/usr/bin/env", "tmux", "show-environment", "SSH_CONNECTION"].map { BytePath($0) }
    _ = try? Subprocess.runBound(words, limit: .seconds(1), cancellation: Cancellation()) { answer += $0 }
    // The client's address and port, and then the server's.
    let ports = String(decoding: answer, as: UTF8.self).split(whereSeparator: \.isWhitespace).compactMap { UInt16($0) }
    guard ports.count == 2 else { return }
    socket = TCPSocket(localPort: ports[1], remotePort: ports[0])
    _ = queuedBytes()
  }

  /// What the client has not acknowledged yet. Nil once the connection is gone.
  mutating func queuedBytes() -> Int? {
    let queued = socket?.queuedBytes
    if queued == nil { socket = nil }
    return queued
  }
}
