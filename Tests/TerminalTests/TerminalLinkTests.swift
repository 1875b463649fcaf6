import Basics
import Terminal
import Testing

struct TerminalLinkTests {
  /// A link in made-up time, which is always given as much as it allows, in pieces of 3 kB.
  struct Simulation {
    var link: TerminalLink
    var now = ContinuousClock.now
    var isFreeAt = ContinuousClock.now
    var receipts: [ContinuousClock.Instant] = []
    let roundTrip: Duration

    init(roundTrip: Duration, isSlow: Bool) {
      self.roundTrip = roundTrip
      link = TerminalLink(isSlow: isSlow, roundTrip: roundTrip)
    }

    /// Returns the longest that a key's answer would have queued, and the share of the link that was used.
    mutating func run(bytesPerSecond rate: Double, seconds: Double) -> (wait: Double, use: Double) {
      let end = now + .seconds(seconds)
      var wait: Double = 0
      var total: Int = 0
      while now < end {
        if link.allowance > 0 {
          let bytes = (link.allowance + 2999) / 3000 * 3000
          link.noteSent(bytes, at: now)
          total += bytes
          isFreeAt = max(isFreeAt, now) + .seconds(Double(bytes) / rate)
          wait = max(wait, (isFreeAt - now) / .seconds(1))
          receipts.append(isFreeAt + roundTrip)
        }
        now = receipts.removeFirst()
        link.noteArrival(at: now)
      }
      return (wait, Double(total) / rate / seconds)
    }
  }

  @Test(arguments: [250_000.0, 2_500_000, 25_000_000], [1, 30, 100])
  func theQueueStaysShortAndTheLinkBusy(rate: Double, roundTrip: Int) {
    var simulation = Simulation(roundTrip: .milliseconds(roundTrip), isSlow: rate > 250_000)
    let (wait, use) = simulation.run(bytesPerSecond: rate, seconds: 20)
    #expect(wait < 0.1 + Double(roundTrip) / 1000 && use > 0.55, "\(wait) s, \(use)")
    #expect(simulation.link.isSlow == (rate == 250_000))
  }

  @Test func afterAStallAFastLinkIsFastAgain() {
    var simulation = Simulation(roundTrip: .milliseconds(1), isSlow: false)
    _ = simulation.run(bytesPerSecond: 2000, seconds: 20)
    #expect(simulation.link.isSlow)
    _ = simulation.run(bytesPerSecond: 10_000_000, seconds: 1)
    #expect(!simulation.link.isSlow && simulation.link.allowance > 200_000)
  }
}
