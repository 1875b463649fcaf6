import Model
import Synchronization

/// Adds up the progress of videos that are analyzed at once, by their lengths.
final class VideoTally: Sendable {
  private let phase: ScanProgress.Phase
  private let lengths: [Double]
  private let total: Double
  private let report: ProgressReport
  private let state = Mutex((fractions: [Int: Double](), seconds: 0.0, finished: 0, meter: ProgressMeter()))

  init(_ phase: ScanProgress.Phase, lengths: [Double], report: @escaping ProgressReport) {
    self.phase = phase
    self.lengths = lengths.map { max($0, 1) }
    self.report = report
    total = self.lengths.reduce(0, +)
  }

  func note(_ video: Int, fraction: Double) {
    report(
      state.withLock { state in
        state.seconds += (fraction - (state.fractions[video] ?? 0)) * lengths[video]
        state.fractions[video] = fraction
        state.finished += fraction >= 1 ? 1 : 0
        return state.meter.progress(
          phase, done: state.finished, total: lengths.count, fraction: state.seconds / total)
      })
  }
}
