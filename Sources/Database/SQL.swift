import Basics
import Foundation

/// A statement whose interpolated values are bound as parameters, so that they can never be read as SQL.
package struct SQL: ExpressibleByStringInterpolation, Sendable {
  package struct StringInterpolation: StringInterpolationProtocol {
    var text = ""
    var values: [any DatabaseValue] = []

    package init(literalCapacity: Int, interpolationCount: Int) {
      text.reserveCapacity(literalCapacity + interpolationCount)
      values.reserveCapacity(interpolationCount)
    }

    package mutating func appendLiteral(_ literal: String) { text += literal }

    package mutating func appendInterpolation(_ value: some DatabaseValue) {
      text += "?"
      values.append(value)
    }

    package mutating func appendInterpolation(_ value: (some DatabaseValue)?) {
      text += "?"
      values.append(value)
    }

    /// Binds an enum's raw value.
    package mutating func appendInterpolation<Case: RawRepresentable>(_ value: Case?)
    where Case.RawValue: DatabaseValue {
      appendInterpolation(value?.rawValue)
    }

    /// Writes an enum's raw value into the text. SQLite uses a partial index only for a condition that it can read
    /// there.
    package mutating func appendInterpolation(constant: some RawRepresentable<Int>) { text += "\(constant.rawValue)" }

    /// Binds four values: x, y, width and height.
    package mutating func appendInterpolation(_ box: Box) {
      text += "?, ?, ?, ?"
      values += [box.x, box.y, box.width, box.height]
    }

    /// Binds a list as the right side of an `IN`. The whole list is one parameter, however long it is.
    package mutating func appendInterpolation(list: [some Encodable]) {
      text += "(SELECT value FROM json_each(?))"
      values.append(String(decoding: (try? JSONEncoder().encode(list)) ?? Data(), as: UTF8.self))
    }

    /// Binds a dictionary as a table with the columns `key` and `value`.
    package mutating func appendInterpolation(pairs: [String: some Encodable]) {
      text += "json_each(?)"
      values.append(String(decoding: (try? JSONEncoder().encode(pairs)) ?? Data(), as: UTF8.self))
    }

    package mutating func appendInterpolation(sql fragment: SQL) {
      text += fragment.text
      values += fragment.values
    }
  }

  let text: String
  let values: [any DatabaseValue]

  package init(stringLiteral text: String) {
    self.text = text
    values = []
  }
  package init(stringInterpolation parts: StringInterpolation) {
    text = parts.text
    values = parts.values
  }
}

extension [SQL] {
  package func joined(by separator: SQL) -> SQL {
    var parts = SQL.StringInterpolation(literalCapacity: 0, interpolationCount: count)
    for (index, fragment) in enumerated() {
      if index > 0 {
        parts.appendLiteral(" ")
        parts.appendInterpolation(sql: separator)
        parts.appendLiteral(" ")
      }
      parts.appendInterpolation(sql: fragment)
    }
    return SQL(stringInterpolation: parts)
  }
}

extension SQL {
  /// The name of a table or a column, quoted so that it cannot be read as anything else.
  package init(identifier name: String) { self.init(stringLiteral: Self.quoted(name)) }

  package static func quoted(_ identifier: String) -> String { "\"" + identifier.replacing("\"", with: "\"\"") + "\"" }
}
