/// Whether the user has made a photo or a video a favourite, or discarded it. Discarding does not remove the file.
package enum Pick: String, CaseIterable, Sendable {
  case favourite, discarded
}

/// A change to the stars, the favourite or the discard of some items.
package enum PickChange: Equatable, Sendable {
  package static let stars = 0...5

  /// Sets the stars. Zero stars also override a rating in the file.
  case rate(Int)
  /// Adds one star, or goes from five stars back to none.
  case addStar
  case set(Pick?)
  /// Removes the pick if all the items have it, and otherwise gives it to all of them.
  case toggle(Pick)
}
