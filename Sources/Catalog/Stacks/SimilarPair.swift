import Model

/// Two photos that belong in one stack.
package struct SimilarPair: Hashable, Sendable {
  /// The surest first. The catalog stores the raw values.
  package enum Kind: Int, Sendable { case edit, copy, burst }

  package let kind: Kind
  /// Of an edit, this is the original.
  package let one: ItemID
  package let other: ItemID
  package let likeness: Double

  package init(kind: Kind, one: ItemID, other: ItemID, likeness: Double) {
    self.kind = kind
    self.one = one
    self.other = other
    self.likeness = likeness
  }
}
