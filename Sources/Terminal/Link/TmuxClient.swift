import Basics
import Platform

/// The client that last attached to the tmux session in which this process runs. The process's own environment only
/// describes the client that started the shell.
struct TmuxClient {
  /// tmux is asked at most this often, because each question starts a process.
  private static let askingInterval = Duration.seconds(1)
  private static let question = [
    "/usr/bin/env", "tmux", "display-message", "-p", "#{session_last_attached}", ";", "show-environment",
    "SSH_CONNECTION",
  ]

  private var answer: [UInt8] = []
  private var lastAsked: ContinuousClock.Instant?
  private var socket: TCPSocket?

  var isOverSSH: Bool { socket != nil }

  /// Returns nil outside tmux, and also if tmux runs on another machine and only its TERM has been passed on.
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
    // The answer has the time of attaching, then the client's address and port, and then those of the server.
    let fields = String(decoding: answer, as: UTF8.self).split(whereSeparator: \.isWhitespace)
    let ports = fields.dropFirst().compactMap { UInt16($0) }
    socket = ports.count == 2 ? TCPSocket(localPort: ports[1], remotePort: ports[0]) : nil
    _ = queuedBytes()
    return true
  }

  /// Returns how many bytes the client's SSH connection has not delivered yet, or nil once that connection is gone.
  mutating func queuedBytes() -> Int? {
    let queued = socket?.queuedBytes
    if queued == nil { socket = nil }
    return queued
  }
}
