import Glibc

/// The connection to the terminal: how fast it is, and how many bytes of pictures are still in transit.
///
/// Bytes that were written cannot be recalled, and the response to a key queues behind them. So the connection is given
/// only as much as it can deliver quickly.
package struct TerminalLink: Sendable {
  package typealias Instant = ContinuousClock.Instant

  private struct Burst {
    let bytes: Int
    let sent: Instant
  }

  /// The longest that the response to a key should have to wait behind pictures, in seconds.
  private static let longestQueue: Double = 0.08
  /// The bytes allowed before the rate is measured. A connection of 2 Mbit/s delivers them within `longestQueue`.
  private static let firstAllowance: Double = 20_000
  private static let leastAllowance: Double = 4000
  /// The rate is averaged over about this many seconds in which the connection was busy.
  private static let memory: Double = 0.4
  /// These two rates are in bytes per second. The gap between them keeps a medium connection from flipping between slow
  /// and fast.
  private static let slowBelow: Double = 500_000
  private static let fastAbove: Double = 1_500_000

  /// Whether pictures should be made smaller and sent in strips.
  package private(set) var isSlow: Bool
  private var bursts: [Burst] = []
  /// The round-trip time of the idle connection, in seconds.
  private var roundTrip: Double
  private var lastArrival: Instant?
  private var measuredBytes: Double = 0
  private var measuredSeconds: Double = 0

  /// - Parameter isSlow: What to assume until the rate is measured.
  package init(isSlow: Bool, roundTrip: Duration = .zero) {
    self.isSlow = isSlow
    self.roundTrip = roundTrip / .seconds(1)
  }

  /// How many more bytes may be sent now.
  package var allowance: Int { Int(window) - bursts.reduce(0) { $0 + $1.bytes } }

  /// How many bytes may be in transit at once.
  private var window: Double {
    let deliverable = measuredSeconds > 0 ? rate * (Self.longestQueue + roundTrip) : Self.firstAllowance
    // The window grows only with the bytes measured, because a few bytes that went quickly may only have filled a
    // buffer.
    let proven = Self.firstAllowance + 2 * measuredBytes
    return max(min(deliverable, proven), Self.leastAllowance)
  }

  /// The time at which the oldest bytes that are still in transit were sent.
  var oldestSent: Instant? { bursts.first?.sent }

  private var rate: Double { measuredBytes / measuredSeconds }

  package mutating func noteSent(_ bytes: Int, at time: Instant) { bursts.append(Burst(bytes: bytes, sent: time)) }

  /// Records that the oldest burst has reached the terminal.
  package mutating func noteArrival(at time: Instant) {
    guard !bursts.isEmpty else { return }
    let burst = bursts.removeFirst()
    let sinceSent = (time - burst.sent) / .seconds(1)
    roundTrip = min(roundTrip, sinceSent)
    // A burst that queued behind another had the connection to itself only after that one arrived.
    let sinceLast = lastArrival.map { (time - $0) / .seconds(1) } ?? .infinity
    lastArrival = time
    measure(bytes: Double(burst.bytes), seconds: max(min(sinceSent - roundTrip, sinceLast), 0.001))
  }

  /// Forgets the bursts in transit. Call it when their receipts will never come.
  mutating func forgetBursts() { bursts = [] }

  private mutating func measure(bytes: Double, seconds: Double) {
    // A small burst is ignored, since it measures only the buffers on the way and the terminal's own delay.
    let fillsTheWindow = bytes >= min(window, Self.firstAllowance) * 0.8
    guard fillsTheWindow || (bytes >= Self.leastAllowance && seconds >= Self.longestQueue / 2) else { return }
    // A long stall is weighted like a short one, so that the estimate recovers soon after it.
    let share = min(Self.memory / seconds, 1)
    let kept = exp(-seconds / Self.memory)
    measuredBytes = measuredBytes * kept + bytes * share
    measuredSeconds = measuredSeconds * kept + seconds * share
    if rate < Self.slowBelow && measuredSeconds > Self.memory / 2 { isSlow = true }
    if rate > Self.fastAbove && measuredBytes > 3 * Self.firstAllowance { isSlow = false }
  }
}
