/// An ID that cannot be mistaken for one of another kind. In JSON and in SQL it is its bare value.
package struct TypedID<Kind, RawValue: Hashable & Comparable & Codable & Sendable>: Hashable, Sendable {
  package let rawValue: RawValue

  package init(_ rawValue: RawValue) { self.rawValue = rawValue }
}

extension TypedID: Identifiable {
  package var id: Self { self }
}

extension TypedID: Comparable {
  package static func < (left: Self, right: Self) -> Bool { left.rawValue < right.rawValue }
}

extension TypedID: CustomStringConvertible {
  package var description: String { "\(rawValue)" }
}

extension TypedID: Codable {
  package init(from decoder: any Decoder) throws { self.init(try decoder.singleValueContainer().decode(RawValue.self)) }

  package func encode(to encoder: any Encoder) throws {
    var container = encoder.singleValueContainer()
    try container.encode(rawValue)
  }
}
