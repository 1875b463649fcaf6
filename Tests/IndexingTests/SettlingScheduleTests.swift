import Testing

@testable import Indexing

struct SettlingScheduleTests {
  @Test(arguments: [(1.0, 0.01, 1.5, false), (50, 0.1, 5, false), (2, 1, 20, true), (3000, 0.5, 30, true)])
  func intervalsGrowWithTheScanAndWithTheirCost(end: Double, cost: Double, interval: Double, pauses: Bool) {
    var schedule = SettlingSchedule()
    schedule.noteSettling(from: end - cost, to: end)
    #expect(schedule.next == end + interval && schedule.pausesWork == pauses)
  }
}
