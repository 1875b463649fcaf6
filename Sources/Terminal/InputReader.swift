import Screen

/// Adds timing to `InputParser`. It decides when a lone Esc is a key, and when two clicks are a double click.
package struct InputReader: Sendable {
  private var parser = InputParser()
  private var repliesExpectedUntil: ContinuousClock.Instant?
  private var lastClick: (position: Position, time: ContinuousClock.Instant)?
  /// The time at which a buffered Esc counts as a key.
  package private(set) var deadline: ContinuousClock.Instant?

  /// Whether the window has come back into view. The owner resets it.
  var didGainFocus = false
  /// How many receipts have arrived. The owner resets it.
  var receiptCount: Int = 0

  package init() {}

  var expectsReplies: Bool { repliesExpectedUntil.map { .now < $0 } ?? false }

  package mutating func expectReplies() { repliesExpectedUntil = .now + .seconds(3) }

  package mutating func inputs(from bytes: [UInt8], at now: ContinuousClock.Instant, abilities: inout Abilities)
    -> [Input]
  {
    var tokens: [InputParser.Token] = []
    if !bytes.isEmpty {
      tokens = parser.feed(bytes)
      deadline = parser.isUndecided ? now + .milliseconds(expectsReplies ? 200 : 25) : nil
    } else if let due = deadline, now >= due {
      tokens = parser.flush()
      deadline = nil
    }
    return tokens.compactMap { token in
      switch token {
      case .reply(let text):
        abilities.learn(from: text)
        if abilities.hasAnswered { repliesExpectedUntil = nil }
        return nil
      case .input(.mouse(let mouse)) where mouse.kind == .click:
        let isDouble = lastClick.map { $0.position == mouse.position && now - $0.time < .milliseconds(400) } ?? false
        lastClick = isDouble ? nil : (mouse.position, now)
        return .mouse(Mouse(isDouble ? .doubleClick : .click, at: mouse.position))
      case .input(let input): return input
      case .focus:
        didGainFocus = true
        return nil
      case .receipt:
        receiptCount += 1
        return nil
      }
    }
  }
}
