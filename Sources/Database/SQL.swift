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

    /// Four values: x, y, width and height.
    package mutating func appendInterpolation(_ box: Box) {
      text += "?, ?, ?, ?"
      values += [box.x, box.y, box.width, box.height]
    }

    /// The right side of an `IN`. Any number of values is one parameter.
    package mutating func appendInterpolation(list: [some Encodable]) {
      text += "(SELECT value FROM json_each(?))"
      values.append(String(decoding: (try? JSONEncoder().encode(list)) ?? Data(), as: UTF8.self))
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
    dropFirst().reduce(first ?? "") { "\(sql: $0) \(sql: separator) \(sql: $1)" }
  }
}
