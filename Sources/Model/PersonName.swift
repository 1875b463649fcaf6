import Basics
import Foundation

/// The rules for a person's name.
package enum PersonName {
  package static let maximumLength = 200

  /// Returns the name as it is stored: in composed Unicode, and with single spaces.
  package static func cleaned(_ text: String) throws -> String {
    let name = text.split(whereSeparator: \.isWhitespace).joined(separator: " ").precomposedStringWithCanonicalMapping
    guard !name.isEmpty else { throw Problem("a name cannot be empty") }
    guard name.unicodeScalars.count <= maximumLength else {
      throw Problem("a name can have at most \(maximumLength) characters")
    }
    guard !name.unicodeScalars.contains(where: \.isControlling) else {
      throw Problem("a name cannot hold control characters")
    }
    return name
  }
}
