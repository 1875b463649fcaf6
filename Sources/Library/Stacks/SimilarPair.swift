import Model

/// Two photos that belong in one stack.
struct SimilarPair: Hashable, Sendable {
  /// The surest first. The catalog stores the raw values.
  enum Kind: Int, Sendable { case edit, copy, burst }

  let kind: Kind
  /// Of an edit, this is the original.
  let one: ItemID
  let other: ItemID
  let likeness: Double
}
