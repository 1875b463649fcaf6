import Screen

/// Holds back a key that decides something until the screen shows what the last decision did.
///
/// Otherwise ten quick presses would all be about the first tile, which has not gone yet.
struct TypeAhead: Sendable {
  /// With all that came after it.
  var held: [Input] = []
  /// Once a key has had to wait, those behind it were typed without a look at the screen, and each waits its turn.
  var isBackedUp = false
  /// The number of corrections that have ended. An answer to a request from before the last is out of date.
  private(set) var generation = 0
  private var correctionsInWork = 0
  /// The requests that were answered since the last correction. Nil once that is all that the page needs.
  private var fresh: Set<AnyRequest>?

  var isSettled: Bool { correctionsInWork == 0 && fresh == nil }

  mutating func correctionBegan() { correctionsInWork += 1 }

  mutating func correctionEnded() {
    correctionsInWork = max(0, correctionsInWork - 1)
    generation += 1
    fresh = []
  }

  mutating func noteAnswer(to request: AnyRequest) {
    if request.generation == generation { fresh?.insert(request) }
  }

  /// No key waits for a slow request.
  mutating func settle(ifAnswered wanted: [AnyRequest]) {
    if wanted.allSatisfy({ $0.pace != .quick || fresh?.contains($0) == true }) { fresh = nil }
  }
}
