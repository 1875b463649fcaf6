import Model
import Synchronization

/// Adds up the progress of videos that are analyzed at once, by their lengths.
final class VideoTally: Sendable {
  private let lengths: [Double]
  private let total: Double
  private let report: @Sendable (ScanProgress) -> Void
  private let state = Mutex((fractions: [Int: Double](), seconds: 0.0, finished: 0, meter: ProgressMeter()))

  init(lengths: [Double], report: @escaping @Sendable (ScanProgress) -> Void) {
    (self.lengths, self.report) = (lengths.map { max($0, 1) }, report)
    total = self.lengths.reduce(0, +)
  }

  func note(_ video: Int, fraction: Double) {
    report(
      state.withLock { state in
        state.seconds += (fraction - (state.fractions.updateValue(fraction, forKey: video) ?? 0)) * lengths[video]
        state.finished += fraction >= 1 ? 1 : 0
        return state.meter.progress(
          .watchingVideos, done: state.finished, total: lengths.count, fraction: state.seconds / total)
      })
  }
}

/// Estimates the time left from the recent pace.
struct ProgressMeter {
  private var samples: [(time: ContinuousClock.Instant, fraction: Double)] = []

  mutating func progress(_ phase: ScanProgress.Phase, done: Int, total: Int, fraction: Double? = nil) -> ScanProgress {
    var progress = ScanProgress(phase, done: done, total: max(total, done), fraction: fraction)
    guard let fraction = progress.fraction else { return progress }
    let now = ContinuousClock.now
    if samples.last.map({ now - $0.time > .seconds(1) }) ?? true { samples = samples.suffix(60) + [(now, fraction)] }
    if let first = samples.first, fraction > first.fraction, now - first.time > .seconds(1) {
      progress.secondsLeft = (now - first.time) / .seconds(1) * (1 - fraction) / (fraction - first.fraction)
    }
    return progress
  }
}
