import Glibc

/// The way to the terminal: how fast it is, and how many bytes of pictures are still on it.
///
/// What is written cannot be called back, and the answer to a key queues behind it. So the link is given only what it
/// can deliver in a moment.
package struct TerminalLink: Sendable {
  package typealias Instant = ContinuousClock.Instant

  private struct Burst {
    let bytes: Int
    let sent: Instant
  }

  /// The seconds of pictures that the answer to a key may have to wait for.
  private static let longestQueue: Double = 0.08
  /// What 2 Mbit/s deliver in that time.
  private static let firstAllowance: Double = 20_000
  private static let leastAllowance: Double = 4000
  /// The rate is a mean over about so many seconds in which the link was busy.
  private static let memory: Double = 0.4
  /// In bytes a second. The gap between them keeps a middling link from changing sides all the time.
  private static let slowBelow: Double = 500_000
  private static let fastAbove: Double = 1_500_000

  /// Whether pictures should be smaller, and come in parts.
  package private(set) var isSlow: Bool
  private var bursts: [Burst] = []
  /// In seconds, with nothing else on the link.
  private var roundTrip: Double
  private var lastArrival: Instant?
  private var measuredBytes: Double = 0
  private var measuredSeconds: Double = 0

  /// - Parameter isSlow: What to assume until it is measured.
  package init(isSlow: Bool, roundTrip: Duration = .zero) {
    self.isSlow = isSlow
    self.roundTrip = roundTrip / .seconds(1)
  }

  /// How many more bytes may be sent now.
  package var allowance: Int { Int(window) - bursts.reduce(0) { $0 + $1.bytes } }

  /// How many may be on their way at once.
  private var window: Double {
    let deliverable = measuredSeconds > 0 ? rate * (Self.longestQueue + roundTrip) : Self.firstAllowance
    // A few bytes that went quickly may only have filled a buffer.
    let proven = Self.firstAllowance + 2 * measuredBytes
    return max(min(deliverable, proven), Self.leastAllowance)
  }

  /// When the oldest bytes that are still on their way were sent.
  var oldestSent: Instant? { bursts.first?.sent }

  private var rate: Double { measuredBytes / measuredSeconds }

  package mutating func noteSent(_ bytes: Int, at time: Instant) { bursts.append(Burst(bytes: bytes, sent: time)) }

  /// The oldest burst has reached the terminal.
  package mutating func noteArrival(at time: Instant) {
    guard !bursts.isEmpty else { return }
    let burst = bursts.removeFirst()
    let sinceSent = (time - burst.sent) / .seconds(1)
    roundTrip = min(roundTrip, sinceSent)
    // A burst that queued behind another had the link to itself only from that one's arrival.
    let sinceLast = lastArrival.map { (time - $0) / .seconds(1) } ?? .infinity
    lastArrival = time
    measure(bytes: Double(burst.bytes), seconds: max(min(sinceSent - roundTrip, sinceLast), 0.001))
  }

  /// For receipts that will never come.
  mutating func forgetBursts() { bursts = [] }

  private mutating func measure(bytes: Double, seconds: Double) {
    // A small burst shows only the buffers on the way and the terminal's own delay.
    let fillsTheWindow = bytes >= min(window, Self.firstAllowance) * 0.8
    guard fillsTheWindow || (bytes >= Self.leastAllowance && seconds >= Self.longestQueue / 2) else { return }
    // A long stall counts as a short one, so that the link soon gets its due again.
    let share = min(Self.memory / seconds, 1)
    let kept = exp(-seconds / Self.memory)
    measuredBytes = measuredBytes * kept + bytes * share
    measuredSeconds = measuredSeconds * kept + seconds * share
    if rate < Self.slowBelow && measuredSeconds > Self.memory / 2 { isSlow = true }
    if rate > Self.fastAbove && measuredBytes > 3 * Self.firstAllowance { isSlow = false }
  }
}
