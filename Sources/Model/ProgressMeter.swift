/// Estimates the time left from the recent pace.
package struct ProgressMeter {
  private var samples: [(time: ContinuousClock.Instant, fraction: Double)] = []

  package init() {}

  package mutating func progress(_ phase: ScanProgress.Phase, done: Int, total: Int, fraction: Double? = nil)
    -> ScanProgress
  {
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
