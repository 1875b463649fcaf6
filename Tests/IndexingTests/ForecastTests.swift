import Indexing
import Testing

struct ForecastTests {
  /// Has it see this much work done, in a hundred steps.
  func advance(_ forecast: inout Forecast, videos: Bool = false, work: Double, seconds: Double) {
    for _ in 0..<100 { forecast.noteDone(videos ? .video : .photo, work: work / 100, seconds: seconds / 100) }
  }

  @Test func itSaysNothingUntilItHasMeasured() {
    var forecast = Forecast(jobs: 2)
    forecast.expect(.photo, work: 1000)
    forecast.noteDone(.photo, work: 1, seconds: nil)
    #expect(forecast.secondsLeft == nil && forecast.fraction == 0.001)
  }

  @Test func videosCountFromTheStartAndThenAtTheirOwnPace() throws {
    var forecast = Forecast(jobs: 2)
    forecast.expect(.photo, work: 1000)
    forecast.expect(.video, work: 3000)
    advance(&forecast, work: 200, seconds: 100)
    #expect(abs(try #require(forecast.secondsLeft) / (400 + 1500) - 1) < 0.01)
    advance(&forecast, videos: true, work: 500, seconds: 1000)
    #expect(abs(try #require(forecast.secondsLeft) / (400 + 5000) - 1) < 0.06)
    #expect(abs(forecast.fraction - 700 / 4000) < 1e-6)
  }

  @Test func unreadFilesAreTakenToBringAsMuchWorkAsThoseReadSoFar() throws {
    var forecast = Forecast(jobs: 1)
    forecast.expect(.photo, unreadAmount: 10_000)
    forecast.noteRead(.photo, amount: 1000, finding: 50)
    forecast.expect(.photo, work: 50)
    advance(&forecast, work: 50, seconds: 50)
    #expect(abs(try #require(forecast.secondsLeft) - 450) < 1)
  }

  @Test func itFollowsAMachineThatHasBecomeBusy() throws {
    var forecast = Forecast(jobs: 1)
    forecast.expect(.photo, work: 30_000)
    advance(&forecast, work: 19_000, seconds: 19_000)
    advance(&forecast, work: 1000, seconds: 3000)
    #expect(abs(try #require(forecast.secondsLeft) / 30_000 - 1) < 0.1)
  }

  @Test func eachSizeOfVideoKeepsItsOwnPace() throws {
    var forecast = Forecast(jobs: 1)
    forecast.expect(.video, sizeClass: 1, work: 1100)
    forecast.expect(.video, sizeClass: 2, work: 100)
    forecast.noteDone(.video, sizeClass: 1, work: 100, seconds: 100)
    forecast.noteDone(.video, sizeClass: 2, work: 100, seconds: 400)
    #expect(abs(try #require(forecast.secondsLeft) / 1000 - 1) < 0.1)
  }
}
