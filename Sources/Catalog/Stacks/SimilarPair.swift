import Model

/// Two photos that belong in one stack.
package struct SimilarPair: Hashable, Sendable {
  /// The kinds, from the most certain to the least. The catalog stores the raw values.
  package enum Kind: Int, Sendable { case edit, copy, burst }

  package let kind: Kind
  /// In a pair of the kind `edit`, this is the original and `other` is the edit.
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
