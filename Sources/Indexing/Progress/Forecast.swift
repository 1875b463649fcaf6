import Basics
import Foundation
import Model

/// How much of a round's work is done, and how long the rest will take. Work is in the unit of `WorkModel`.
///
/// Photos and videos have turns of their own, so each kind's pace can be measured by the clock.
package struct Forecast {
  /// The recent seconds and work of one kind.
  private struct Pace {
    /// The time, in seconds, over which measurements fade. Older ones count for less because the machine's load
    /// changes.
    private static let memory = 600.0

    private(set) var seconds = 0.0
    private var work = 0.0

    mutating func add(seconds passed: Double, work done: Double) {
      let kept = exp(-passed / Self.memory)
      seconds = seconds * kept + passed
      work = work * kept + done
    }

    func secondsPerWork(guess: Double, for kind: Item.Kind) -> Double {
      // The guess weighs as much as this many seconds of measuring. It is more for videos, since one or two of them say
      // little about the others.
      let weight = kind == .photo ? 2.0 : 10.0
      return (seconds + weight) / (work + weight / guess)
    }
  }

  private struct SizeClass {
    var pace = Pace()
    var workWaiting = 0.0
  }

  private struct Account {
    var pace = Pace()
    /// The accounts by size class. Videos of one size mostly share a camera and a codec, and so a pace.
    var classes: [Int: SizeClass] = [:]
    var workDone = 0.0
    /// These amounts are a number of files for photos, and bytes for videos.
    var amountUnread = 0.0
    var amountRead = 0.0
    /// The work that the files read so far have brought. Copies, halves of pairs and moved files bring none.
    var workFound = 0.0
  }

  /// The seconds that must be measured before the time left is estimated.
  private static let leastMeasured = 1.0
  /// The range over which the number of faces changes the pace of photos. A pace outside it reflects the machine's
  /// speed.
  private static let spreadOfPhotos = 0.6...1.7

  private let jobs: Int
  private var accounts: [Item.Kind: Account] = [:]

  package init(jobs: Int) { self.jobs = jobs }

  package mutating func expect(_ kind: Item.Kind, unreadAmount amount: Double) { self[kind].amountUnread += amount }

  package mutating func expect(_ kind: Item.Kind, sizeClass: Int = 0, work: Double) {
    self[kind].classes[sizeClass, default: SizeClass()].workWaiting += work
  }

  package mutating func noteRead(_ kind: Item.Kind, amount: Double, finding work: Double) {
    self[kind].amountUnread -= amount
    self[kind].amountRead += amount
    self[kind].workFound += work
  }

  /// Records finished work. If `seconds` is nil, the work does not affect the pace.
  package mutating func noteDone(_ kind: Item.Kind, sizeClass: Int = 0, work: Double, seconds: Double?) {
    self[kind].classes[sizeClass]?.workWaiting -= work
    self[kind].workDone += work
    guard let seconds else { return }
    self[kind].pace.add(seconds: seconds, work: work)
    self[kind].classes[sizeClass]?.pace.add(seconds: seconds, work: work)
  }

  package var fraction: Double {
    let done = self[.photo].workDone + self[.video].workDone
    return done > 0 ? done / (done + workLeft(.photo) + workLeft(.video)) : 0
  }

  package var secondsLeft: Double? {
    guard self[.photo].pace.seconds + self[.video].pace.seconds >= Self.leastMeasured else { return nil }
    return max(0, secondsLeft(.photo) + secondsLeft(.video))
  }

  package func secondsPerWork(_ kind: Item.Kind) -> Double {
    let nominal = 1 / Double(jobs)
    let ofPhotos = self[.photo].pace.secondsPerWork(guess: nominal, for: .photo)
    guard kind == .video else { return ofPhotos }
    let guess = ofPhotos / (ofPhotos / nominal).clamped(to: Self.spreadOfPhotos)
    return self[.video].pace.secondsPerWork(guess: guess, for: .video)
  }

  private func secondsLeft(_ kind: Item.Kind) -> Double {
    let overall = secondsPerWork(kind)
    return self[kind].classes.values.reduce(workUnread(kind) * overall) {
      $0 + $1.workWaiting * $1.pace.secondsPerWork(guess: overall, for: kind)
    }
  }

  private func workLeft(_ kind: Item.Kind) -> Double {
    max(0, self[kind].classes.values.reduce(workUnread(kind)) { $0 + $1.workWaiting })
  }

  private func workUnread(_ kind: Item.Kind) -> Double {
    let account = self[kind]
    let typical = kind == .photo ? WorkModel.typicalPhoto : WorkModel.typicalVideoByte
    return account.amountUnread * (account.amountRead > 0 ? account.workFound / account.amountRead : typical)
  }

  private subscript(kind: Item.Kind) -> Account {
    get { accounts[kind] ?? Account() }
    set { accounts[kind] = newValue }
  }
}
