import Platform

/// Finds out when pictures have reached the terminal, and tells the `TerminalLink`.
///
/// A write that has returned says little, because sshd and TCP buffer megabytes. So each burst of pictures ends with a
/// status request, and only the terminal's answer shows that the connection is free.
struct Receipts {
  private enum Source {
    /// The terminal answers `request` once it has read everything before it.
    case terminal
    /// The send queue of the SSH connection is watched. tmux answers a request itself at once, and the answer to one
    /// that is passed through tmux could land in another pane.
    case sshQueue
    /// Nothing is known but how long a write took.
    case writes
  }

  /// The escape sequence that requests a device status report.
  static let request = "\u{1B}[5n"
  /// How often the SSH queue is read. This is also the time that tmux and sshd get to pass a burst on.
  private static let pollInterval = Duration.milliseconds(15)
  /// After this long without a receipt the connection may be dead, and is polled less often.
  private static let stall = Duration.seconds(1)
  /// After this long a receipt counts as lost.
  private static let longestWait = Duration.seconds(10)
  /// An SSH queue below this many bytes counts as empty, since a frame's text may be in it at any time.
  private static let nearlyEmpty: Int = 4000

  private(set) var link: TerminalLink
  private var tmuxClient: TmuxClient?
  private var terminalAnswers = false
  private var probed = ContinuousClock.now
  private var lastPoll = ContinuousClock.now

  init(abilities: Abilities, environment: Environment) {
    tmuxClient = TmuxClient(environment: environment)
    link = TerminalLink(isSlow: tmuxClient?.isOverSSH ?? abilities.isOverSSH)
  }

  private var source: Source { tmuxClient?.isOverSSH == true ? .sshQueue : terminalAnswers ? .terminal : .writes }

  /// Whether an answer is on its way. It must be read before quitting, or it would land on the shell's command line.
  var expectsAnswer: Bool { source == .terminal && link.oldestSent != nil }

  func isStalled(at now: ContinuousClock.Instant) -> Bool { link.oldestSent.map { now - $0 > Self.stall } ?? false }

  /// The time at which `update` must be called even if nothing arrives.
  var deadline: ContinuousClock.Instant? {
    guard let sent = link.oldestSent else { return nil }
    guard source == .sshQueue else { return sent + Self.longestWait }
    return max(sent, lastPoll) + (isStalled(at: lastPoll) ? Self.stall / 4 : Self.pollInterval)
  }

  /// Records when the probe was sent. The probe holds the first `request`, whose answer gives the round-trip time.
  mutating func noteProbe(at time: ContinuousClock.Instant) { probed = time }

  /// Writes pictures to the terminal.
  mutating func send(_ bytes: [UInt8]) {
    let start = ContinuousClock.now
    Console.output.write(bytes + (source == .terminal ? Self.request : "").utf8)
    link.noteSent(bytes.count, at: start)
    if source == .writes { link.noteArrival(at: .now) }
  }

  /// - Parameter answers: How many answers to `request` have come since the last call.
  mutating func update(answers: Int, at now: ContinuousClock.Instant) {
    for _ in 0..<answers {
      if terminalAnswers {
        link.noteArrival(at: now)
      } else if source == .writes {
        link = TerminalLink(isSlow: link.isSlow, roundTrip: now - probed)
      }
      terminalAnswers = true
    }
    guard let deadline, now >= deadline else { return }
    guard source == .sshQueue, let queued = tmuxClient?.queuedBytes() else {
      link.forgetBursts()
      return
    }
    lastPoll = now
    while queued < Self.nearlyEmpty, let sent = link.oldestSent, now - sent >= Self.pollInterval {
      link.noteArrival(at: now)
    }
  }

  /// Returns whether another terminal has attached to tmux, and if so starts to measure its connection. tmux reports no
  /// change of focus while the previous connection lingers, which can take minutes.
  mutating func noticeNewTmuxClient(at now: ContinuousClock.Instant) -> Bool {
    guard tmuxClient?.refresh(at: now) == true else { return false }
    link = TerminalLink(isSlow: source == .sshQueue)
    return true
  }

  /// Stops waiting for receipts. Call it when the terminal is handed to another program, which would get the answers.
  mutating func forget() { link.forgetBursts() }
}
