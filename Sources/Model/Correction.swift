/// Something that the user decides. People and faces are given by ID.
package enum Correction: Equatable, Sendable {
  case name(person: String, String)
  /// Dismisses one part of a video and keeps another. To trim a highlight is to do both.
  case mark(item: Int, dismiss: Range<Double>?, keep: Range<Double>?)
}
