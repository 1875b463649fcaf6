import Basics

/// How far a scan or an export has got.
package struct ScanProgress: Equatable, Sendable {
  /// What is going on, in the words that the user reads. Each analysis has its own phase.
  package struct Phase: Equatable, Sendable {
    package let text: String

    package init(_ text: String) { self.text = text }

    package static let waiting = Phase("Waiting for another scan")
    package static let listing = Phase("Looking for photos")
    package static let reading = Phase("Reading files")
    package static let watchingVideos = Phase("Watching videos")
    package static let fetchingSceneModel = Phase("Fetching the scene model, MB")
    package static let exporting = Phase("Exporting")
  }

  package var phase: Phase
  package var done: Int
  /// The amount of work in this phase, or 0 while that is not known.
  package var total: Int
  package var fraction: Double?
  package var secondsLeft: Double?

  package init(_ phase: Phase, done: Int = 0, total: Int = 0, fraction: Double? = nil, secondsLeft: Double? = nil) {
    self.phase = phase
    self.done = done
    self.total = total
    self.secondsLeft = secondsLeft
    self.fraction = fraction ?? (total > 0 ? Double(done) / Double(total) : nil)
  }

  package var label: String {
    phase.text + (total > 0 ? " \(done.grouped)/\(total.grouped)" : done > 0 ? " \(done.grouped)" : "")
  }

  package var timeLeft: String? { secondsLeft?.asRoughTime }
}

extension Double {
  /// This many seconds in words, such as “40 s”, “12 min” or “3 h 5 min”.
  var asRoughTime: String {
    let whole = Int(rounded(.up))
    if whole < 60 { return "\(whole) s" }
    return whole < 5400 ? "\((whole + 30) / 60) min" : "\(whole / 3600) h \(whole % 3600 / 60) min"
  }
}

/// A file that could not be handled, with the reason.
package struct FailedFile: Hashable, Sendable {
  package var path: BytePath
  package var reason: String

  package init(path: BytePath, reason: String) {
    self.path = path
    self.reason = reason
  }
}

/// What the whole library holds.
package struct Summary: Equatable, Sendable {
  package var photos = 0
  package var videos = 0
  package var faces = 0
  /// The number of all people, including strangers.
  package var people = 0
  package var strangers = 0
  /// The number of items whose copies are all on disks that are not connected.
  package var offline = 0
  package var failed: [FailedFile] = []

  package init() {}

  /// The number of people in words, such as “10 people and 1,284 others”.
  package var headcount: String {
    (people - strangers).counted("person", "people") + (strangers > 0 ? " and " + strangers.counted("other") : "")
  }
}

/// Why analysis cannot run, and what the user can do about it.
package struct Obstacle: Error, Equatable, CustomStringConvertible {
  package static let installingTheRuntime =
    "Run scripts/setup in the Likeness checkout, or set LIKENESS_OPENVINO to a folder with libopenvino_c.so."

  package var problem: String
  package var remedy: String
  /// Whether restoring a backup of the names would solve the problem.
  package var offersBackup = false
  /// Whether only an analysis that the user turned on is affected, so that faces are still found.
  package var concernsOneAnalysis = false

  package init(problem: String, remedy: String, concernsOneAnalysis: Bool = false) {
    self.concernsOneAnalysis = concernsOneAnalysis
    self.problem = problem
    self.remedy = remedy
  }

  package var description: String { "\(problem). \(remedy)" }
}

/// A function that is told how far some long work has got.
package typealias ProgressReport = @Sendable (ScanProgress) -> Void

package struct StoppedByWipe: Error, CustomStringConvertible {
  package init() {}

  package var description: String { "the scan was stopped, because the analysis is being wiped" }
}
