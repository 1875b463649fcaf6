import Basics
import Foundation
import Metadata
import Model

/// Every decision, as `names export` writes it: a header, and a list for each kind of decision. docs/reference/names-file.md describes
/// the format.
package struct NamesFile: Sendable {
  /// Where one kind of decision stands in the file.
  struct Section: Sendable {
    enum Presence {
      case required
      /// The section may be missing from a file that is read, but it is written even when it is empty.
      case alwaysWritten
      case whenNotEmpty
    }

    let key: String
    let presence: Presence

    init(_ key: String, _ presence: Presence = .whenNotEmpty) {
      self.key = key
      self.presence = presence
    }
  }

  /// A number of things, as in “9 faces”.
  struct Amount {
    var count: Int
    let singular: String
    let plural: String?

    init(_ count: Int, _ singular: String, plural: String? = nil) {
      self.count = count
      self.singular = singular
      self.plural = plural
    }
  }

  package static let sizeLimit = 500_000_000
  /// The upper limit for a time in a video, in seconds.
  static let latestTime = 1e7

  /// For the key of each section, an array of that kind's entries.
  private var lists: [String: any Sendable] = [:]

  package init(_ records: DecisionRecords) throws {
    func add<Kind: DecisionKind>(_ kind: Kind.Type) throws { self[kind] = try kind.entries(in: records) }
    for kind in decisionKinds { try add(kind) }
  }

  /// Reads and checks a file. Letter case and stray spaces make no difference, except inside a name.
  package init(reading bytes: [UInt8]) throws {
    let data = Data(bytes)
    let header: Header = try Self.decode(data)
    guard header.isOurs else { throw Problem("it is not a Likeness names file") }
    guard header.version == Header.ours.version else {
      throw Problem("it has version \(header.version), and this release reads version \(Header.ours.version)")
    }
    self = try Self.decode(data)
    replaceContents(using: \.tidied)
    func tidy<Kind: DecisionKind>(_ kind: Kind.Type) throws {
      var entries = self[kind]
      try kind.tidy(&entries, in: self)
      self[kind] = entries
    }
    for kind in decisionKinds { try tidy(kind) }
  }

  subscript<Kind: DecisionKind>(kind: Kind.Type) -> [Kind.Entry] {
    get { lists[kind.section.key] as? [Kind.Entry] ?? [] }
    set { lists[kind.section.key] = newValue }
  }

  /// The content IDs that different files are known to share.
  package var sharedContents: [ContentID] { self[FirstHolder.self].map(\.content) }

  /// A description of what the file holds, as in “2 people, 9 faces and 1 album”.
  package var inventory: String {
    func amounts<Kind: DecisionKind>(of kind: Kind.Type) -> [Amount] { kind.amounts(of: self[kind]) }
    var totals: [Amount] = []
    for var amount in decisionKinds.flatMap({ amounts(of: $0) }) {
      if let earlier = totals.firstIndex(where: { $0.singular == amount.singular }) {
        amount.count += totals.remove(at: earlier).count
      }
      totals.append(amount)
    }
    let parts = totals.filter { $0.count > 0 }.map { $0.count.counted($0.singular, $0.plural) }
    return parts.isEmpty ? "no decisions" : parts.listed
  }

  mutating func replaceContents(using replacement: (ContentID) -> ContentID) {
    func replace<Kind: DecisionKind>(in kind: Kind.Type) {
      var entries = self[kind]
      for index in entries.indices { kind.replaceContents(in: &entries[index], using: replacement) }
      self[kind] = entries
    }
    for kind in decisionKinds { replace(in: kind) }
  }
}

// MARK: JSON

extension NamesFile: Codable {
  private struct Header: Codable {
    static let ours = Header(format: "likeness-names", version: 1)

    let format: String
    let version: Int

    var isOurs: Bool { format.tidied == Self.ours.format }
  }

  private struct Key: CodingKey {
    let stringValue: String
    var intValue: Int? { nil }

    init(_ stringValue: String) { self.stringValue = stringValue }
    init(stringValue: String) { self.init(stringValue) }
    init?(intValue: Int) { nil }
  }

  package init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: Key.self)
    func read<Kind: DecisionKind>(_ kind: Kind.Type) throws {
      let key = Key(kind.section.key)
      self[kind] =
        try kind.section.presence == .required
        ? container.decode([Kind.Entry].self, forKey: key)
        : container.decodeIfPresent([Kind.Entry].self, forKey: key) ?? []
    }
    for kind in decisionKinds { try read(kind) }
  }

  package func encode(to encoder: any Encoder) throws {
    try Header.ours.encode(to: encoder)
    var container = encoder.container(keyedBy: Key.self)
    func write<Kind: DecisionKind>(_ kind: Kind.Type) throws {
      guard kind.section.presence != .whenNotEmpty || !self[kind].isEmpty else { return }
      try container.encode(self[kind], forKey: Key(kind.section.key))
    }
    for kind in decisionKinds { try write(kind) }
  }

  package func encoded() throws -> [UInt8] {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.prettyPrinted, .sortedKeys, .withoutEscapingSlashes]
    return try encoder.encode(self) + [UInt8(ascii: "\n")]
  }

  /// Returns whether the bytes are a names file of any version, even one with mistakes in it.
  package static func isNamesFile(_ bytes: [UInt8]) -> Bool {
    let header: Header? = try? decode(Data(bytes))
    return header?.isOurs == true
  }

  private static func decode<Value: Decodable>(_ data: Data) throws -> Value {
    func position(_ path: [any CodingKey]) -> String {
      path.isEmpty
        ? "the top"
        : String(path.map { $0.intValue.map { "[\($0)]" } ?? ".\($0.stringValue)" }.joined().drop { $0 == "." })
    }
    let decoder = JSONDecoder()
    decoder.keyDecodingStrategy = .custom { Key($0.last?.stringValue.tidied ?? "") }
    do {
      return try decoder.decode(Value.self, from: data)
    } catch DecodingError.keyNotFound(let key, let context) {
      throw Problem("“\(key.stringValue)” is missing at \(position(context.codingPath))")
    } catch DecodingError.typeMismatch(_, let context), DecodingError.valueNotFound(_, let context) {
      throw Problem("the value at \(position(context.codingPath)) is of the wrong kind")
    } catch DecodingError.dataCorrupted(let context) {
      throw Problem("it is not valid JSON: \(syntaxMistake(in: data) ?? context.debugDescription)")
    }
  }

  /// Describes a syntax error with its line. JSONDecoder gives no position, but JSONSerialization does, in the form "…
  /// around character 41."
  private static func syntaxMistake(in data: Data) -> String? {
    do {
      _ = try JSONSerialization.jsonObject(with: data)
      return nil
    } catch {
      let detail = (error as NSError).userInfo["NSDebugDescription"] as? String
      guard let match = detail?.firstMatch(of: /(.*) around character (\d+)/), let offset = Int(match.2) else {
        return detail
      }
      return "line \(data.prefix(offset).count { $0 == 10 } + 1): \(match.1.lowercased())"
    }
  }
}

extension String {
  /// This text without the capitals and stray spaces that a user may have typed.
  var tidied: String { trimmed.lowercased() }
}

extension TypedID where RawValue == String {
  var tidied: Self { Self(rawValue.tidied) }
}
