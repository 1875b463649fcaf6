/// What the user has made of a photo or a video, beside its stars. Discarding only marks it.
package enum Pick: String, CaseIterable, Sendable {
  case favourite, discarded
}

package enum PickChange: Equatable, Sendable {
  package static let stars = 0...5

  /// No stars also overrule those that the file has.
  case rate(Int)
  /// After five stars come none.
  case addStar
  case set(Pick?)
  /// Takes it away where all have it, and else gives it to all.
  case toggle(Pick)
}
