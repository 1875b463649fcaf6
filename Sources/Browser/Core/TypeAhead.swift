import Screen

/// Holds back a key that makes a decision until the screen shows the result of the previous decision.
///
/// Otherwise ten quick presses would all apply to the first tile, which has not disappeared yet.
struct TypeAhead: Sendable {
  /// The key that is waiting, and all input that came after it.
  var held: [Input] = []
  /// Whether a key has had to wait. The keys behind it were typed without a look at the screen, so each of them waits
  /// too.
  var isBackedUp = false
  /// The number of corrections that have ended. An answer is out of date if its request was made before the last of
  /// them.
  private(set) var generation = 0
  private var correctionsInWork = 0
  /// The requests that have been answered since the last correction. It is nil once the page has all that it needs.
  private var fresh: Set<AnyRequest>?

  var isCorrecting: Bool { correctionsInWork > 0 }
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

  /// Ends the wait once all quick requests are answered. No key waits for a slow request.
  mutating func settle(ifAnswered wanted: [AnyRequest]) {
    if wanted.allSatisfy({ $0.pace != .quick || fresh?.contains($0) == true }) { fresh = nil }
  }
}
