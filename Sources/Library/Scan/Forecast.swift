import Foundation
import Model

/// How much of a round's work is done, and how long the rest will take. Work is in the unit of `WorkModel`.
///
/// Photos and videos have turns of their own, so each kind's pace can be measured by the clock.
package struct Forecast {
  /// The recent seconds and work of one kind.
  private struct Pace {
    /// In seconds. What is older counts for less, since the machine's other load changes.
    private static let memory = 600.0
    /// How many seconds of measuring a guess is worth.
    private static let weightOfGuess = 2.0

    private(set) var seconds = 0.0
    private var work = 0.0

    mutating func add(seconds passed: Double, work done: Double) {
      let kept = exp(-passed / Self.memory)
      seconds = seconds * kept + passed
      work = work * kept + done
    }

    func secondsPerWork(guess: Double) -> Double {
      (seconds + Self.weightOfGuess) / (work + Self.weightOfGuess / guess)
    }
  }

  private struct Account {
    var pace = Pace()
    var workDone = 0.0
    var workWaiting = 0.0
    /// Photos are counted, and videos weighed in bytes.
    var amountUnread = 0.0
    var amountRead = 0.0
    /// In what was read. Copies, halves of pairs and moved files bring none.
    var workFound = 0.0
  }

  /// The seconds that must be measured before it tells the time left.
  private static let leastMeasured = 1.0

  private let jobs: Int
  private var accounts: [Item.Kind: Account] = [:]

  package init(jobs: Int) { self.jobs = jobs }

  package mutating func expect(_ kind: Item.Kind, unreadAmount amount: Double) { self[kind].amountUnread += amount }
  package mutating func expect(_ kind: Item.Kind, work: Double) { self[kind].workWaiting += work }

  package mutating func noteRead(_ kind: Item.Kind, amount: Double, finding work: Double) {
    self[kind].amountUnread -= amount
    self[kind].amountRead += amount
    self[kind].workFound += work
  }

  /// Without seconds, the work tells nothing about the pace.
  package mutating func noteDone(_ kind: Item.Kind, work: Double, seconds: Double?) {
    self[kind].workWaiting -= work
    self[kind].workDone += work
    if let seconds { self[kind].pace.add(seconds: seconds, work: work) }
  }

  package var fraction: Double {
    let done = self[.photo].workDone + self[.video].workDone
    return done > 0 ? done / (done + workLeft(.photo) + workLeft(.video)) : 0
  }

  package var secondsLeft: Double? {
    guard self[.photo].pace.seconds + self[.video].pace.seconds >= Self.leastMeasured else { return nil }
    return workLeft(.photo) * secondsPerWork(.photo) + workLeft(.video) * secondsPerWork(.video)
  }

  package func secondsPerWork(_ kind: Item.Kind) -> Double {
    let nominal = 1 / Double(jobs)
    let ofPhotos = self[.photo].pace.secondsPerWork(guess: nominal)
    // The photos' pace shows the machine's speed, but just as much how many faces they have. So it counts half.
    return kind == .photo ? ofPhotos : self[.video].pace.secondsPerWork(guess: (ofPhotos * nominal).squareRoot())
  }

  private func workLeft(_ kind: Item.Kind) -> Double {
    let account = self[kind]
    let typical = kind == .photo ? WorkModel.typicalPhoto : WorkModel.typicalVideoByte
    let workPerAmount = account.amountRead > 0 ? account.workFound / account.amountRead : typical
    return max(0, account.workWaiting + account.amountUnread * workPerAmount)
  }

  private subscript(kind: Item.Kind) -> Account {
    get { accounts[kind] ?? Account() }
    set { accounts[kind] = newValue }
  }
}
