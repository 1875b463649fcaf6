import Catalog
import Model
import Synchronization

/// Adds up what the reading and the analysis of one round have done, and reports it as one progress.
final class ScanTally: Sendable {
  private struct Count {
    var done = 0
    var total = 0
  }

  private struct State {
    var forecast: Forecast
    var files = Count()
    var readingMeter = ProgressMeter()
    /// The counts by kind. A file that has not been read yet counts as the kind that its name suggests.
    var items: [Item.Kind: Count] = [:]
    /// The phase and the kind that are reported, or nil until the analysis begins.
    var shown: (phase: ScanProgress.Phase, kind: Item.Kind)?
    var isInterrupted = false
    /// When progress was last noted. It is nil before the first result, whose time includes compiling the models.
    var lastAdvance: SuspendingClock.Instant?
    /// The items that have reported progress, and are not done yet.
    var inWork: [ItemID: (item: WaitingItem, fraction: Double)] = [:]
  }

  private let report: ProgressReport
  private let state: Mutex<State>

  init(jobs: Int, report: @escaping ProgressReport) {
    self.report = report
    state = Mutex(State(forecast: Forecast(jobs: jobs)))
  }

  /// Whether the round had a file to read or an item to analyze.
  var hadWork: Bool { state.withLock { $0.files.total > 0 || $0.items.values.contains { $0.total > 0 } } }

  /// Returns how much work fits in this time at the current pace.
  func work(of kind: Item.Kind, in time: Duration) -> Double {
    state.withLock { time / .seconds(1) / $0.forecast.secondsPerWork(kind) }
  }

  func expect(_ files: [WaitingFile]) {
    guard !files.isEmpty else { return }
    change { state in
      state.files.total += files.count
      for file in files {
        state.items[file.likelyKind, default: Count()].total += 1
        state.forecast.expect(file.likelyKind, unreadAmount: file.amount)
      }
    }
  }

  /// Records items that have entered the backlog. If files are given, the items came from reading those files.
  func noteArrival(of items: [WaitingItem], from files: [WaitingFile]) {
    guard !items.isEmpty || !files.isEmpty else { return }
    change { state in
      state.files.done += files.count
      for file in files {
        state.items[file.likelyKind]?.total -= 1
        state.forecast.noteRead(file.likelyKind, amount: file.amount, finding: 0)
      }
      for item in items {
        state.items[item.kind, default: Count()].total += 1
        state.forecast.expect(item.kind, sizeClass: item.sizeClass, work: item.work)
        if !files.isEmpty { state.forecast.noteRead(item.kind, amount: 0, finding: item.work) }
      }
    }
  }

  func show(_ phase: ScanProgress.Phase, counting kind: Item.Kind) {
    change { state in
      state.shown = (phase, kind)
      state.isInterrupted = false
    }
  }

  /// Reports something that the analysis waits for, such as a download. Nothing else is reported until the next `show`.
  func interrupt(with progress: ScanProgress) {
    state.withLock { state in
      state.isInterrupted = true
      report(progress)
    }
  }

  /// Records an item's progress. A fraction of 1 means that the item is finished.
  func note(_ item: WaitingItem, fraction: Double) {
    change { state in
      let now = SuspendingClock.now
      let work = item.work * (fraction - (state.inWork.removeValue(forKey: item.id)?.fraction ?? 0))
      // Videos that are analyzed at once share the time.
      let seconds = state.lastAdvance.map { (now - $0) / .seconds(1) / Double(state.inWork.count + 1) }
      state.forecast.noteDone(item.kind, sizeClass: item.sizeClass, work: work, seconds: seconds)
      for (other, _) in state.inWork.values {
        state.forecast.noteDone(other.kind, sizeClass: other.sizeClass, work: 0, seconds: seconds)
      }
      state.lastAdvance = now
      if fraction < 1 { state.inWork[item.id] = (item, fraction) }
      if fraction >= 1 { state.items[item.kind]?.done += 1 }
    }
  }

  /// Changes the state and reports it. The report is made under the lock, so that reports cannot arrive out of order.
  private func change(_ body: (inout State) -> Void) {
    state.withLock { state in
      body(&state)
      guard !state.isInterrupted else { return }
      if let (phase, kind) = state.shown, let count = state.items[kind] {
        let forecast = state.forecast
        report(
          ScanProgress(
            phase, done: count.done, total: count.total, fraction: forecast.fraction, secondsLeft: forecast.secondsLeft)
        )
      } else {
        report(state.readingMeter.progress(.reading, done: state.files.done, total: state.files.total))
      }
    }
  }
}

extension WaitingFile {
  fileprivate var amount: Double { likelyKind == .photo ? 1 : Double(bytes) }
}
