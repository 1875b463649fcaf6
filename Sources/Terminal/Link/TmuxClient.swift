import Basics
import Platform

/// Who attached last to the tmux session that we run in. Our own environment only knows who started the shell.
struct TmuxClient {
  /// Asking starts a process.
  private static let askingInterval = Duration.seconds(1)
  private static let question = [
    "/usr/bin/env", "tmux", "display-message", "-p", "#{session_last_attached}", ";", "show-environment",
    "SSH_CONNECTION",
  ]

  private var answer: [UInt8] = []
  private var lastAsked: ContinuousClock.Instant?
  private var socket: TCPSocket?

  var isOverSSH: Bool { socket != nil }

  /// Nil where tmux runs on another machine, and has only lent its TERM.
  init?(environment: Environment) {
    guard environment["TMUX"] != nil else { return nil }
    _ = refresh(at: .now)
  }

  /// Returns whether a client has attached since the last call.
  mutating func refresh(at now: ContinuousClock.Instant) -> Bool {
    guard lastAsked.map({ now - $0 >= Self.askingInterval }) ?? true else { return false }
    lastAsked = now
    var latest: [UInt8] = []
    let words = Self.question.map { BytePath($0) }
    _ = try? Subprocess.runBound(words, limit: .milliseconds(500), cancellation: Cancellation()) { latest += $0 }
    guard !latest.isEmpty, latest != answer else { return false }
    answer = latest
    // After the time come the client's address and port, and then the server's.
    let fields = String(decoding: answer, as: UTF8.self).split(whereSeparator: \.isWhitespace)
    let ports = fields.dropFirst().compactMap { UInt16($0) }
    socket = ports.count == 2 ? TCPSocket(localPort: ports[1], remotePort: ports[0]) : nil
    _ = queuedBytes()
    return true
  }

  /// What its SSH connection has not delivered yet. Nil once that is gone.
  mutating func queuedBytes() -> Int? {
    let queued = socket?.queuedBytes
    if queued == nil { socket = nil }
    return queued
  }
}
