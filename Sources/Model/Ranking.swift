/// The order of a listing by merit or by match. It is computed once, so that a page only has to take its part, and so
/// that nothing moves while the user rates photos.
package struct Ranking: Hashable, Sendable {
  package let items: [ItemID]
  /// A hash of `items` that is compared instead of them, since the browser compares its listings after every key.
  private let digest: Int

  package init(_ items: [ItemID]) {
    self.items = items
    digest = items.hashValue
  }

  package static func == (left: Self, right: Self) -> Bool { left.digest == right.digest }
  package func hash(into hasher: inout Hasher) { hasher.combine(digest) }
}

/// How `find` and `export` sort.
package enum FileOrder: String, CaseIterable, Sendable {
  case date, best, match
}
