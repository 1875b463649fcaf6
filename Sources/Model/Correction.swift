/// Something that the user decides. People and faces are given by ID.
package enum Correction: Equatable, Sendable {
  case name(person: String, String)
}
