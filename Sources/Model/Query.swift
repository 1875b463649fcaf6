import Basics

/// A search, with its names resolved.
package indirect enum Query: Hashable, Sendable {
  case all([Query])
  case any([Query])
  case not(Query)
  /// Any of these people. A first name may stand for several.
  case person([PersonID])
  /// Nobody but these is in it.
  case nobodyBut([PersonID])
  /// In `LocalTime`'s digits.
  case taken(ClosedRange<Int>)
  /// One of these people is in it at this age, in years. With no people, anyone who has a birth date.
  case age(ClosedRange<Int>, of: [PersonID])
  case kind(Item.Kind)
  /// Part of a folder's name, folded.
  case folder(String)

  /// Nil for no text. While the user `isTyping`, the last word may be the start of a name.
  package static func parse(_ text: String, people: [Person], isTyping: Bool = false) throws(QueryError) -> Query? {
    var parser = try QueryParser(text, people: people, isTyping: isTyping)
    return try parser.parse()
  }
}

package struct QueryError: Error, Equatable, CustomStringConvertible {
  package let reason: String
  /// In characters from the start of the text.
  package let offset: Int

  package var description: String { "\(reason) (at character \(offset + 1))" }
}
