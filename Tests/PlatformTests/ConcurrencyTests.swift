import BaseTestSupport
import Basics
import Platform
import Testing

struct ConcurrencyTests {
  @Test func thereIsATurnToSettleWhileNoItemFinishes() async throws {
    let events = Recorder<String>()
    var waiting = ["quick", "stuck"][...]
    try await forEachConcurrently(width: 2) {
      waiting.popFirst()
    } transform: { item in
      try await eventually("a turn") { item == "quick" || events.all.drop { $0 != "quick" }.contains("turn") }
      return item
    } receive: {
      events.add($0)
    } everySecond: {
      events.add("turn")
    }
    #expect(events.all.filter { $0 != "turn" } == ["quick", "stuck"])
  }
}
