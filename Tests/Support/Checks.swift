extension Sequence {
  /// Like `allSatisfy`, but false for no elements, so that a check cannot pass because its list came out empty.
  package func hasOnly(_ isRight: (Element) throws -> Bool) rethrows -> Bool {
    let verdicts = try map(isRight)
    return Set(verdicts) == [true]
  }
}
