import Basics
import Foundation
import Model

/// Every decision, as `names export` writes it. docs/reference/names-file.md describes the format.
struct NamesFile: Codable, Sendable {
  struct PersonEntry: Codable, Sendable {
    var id: PersonID
    var name: String?
    var hidden: Bool?
    var favourite: Bool?
    var born: String?
    var aliases: [PersonID]?
    var apart: [PersonID]?
  }

  struct FaceEntry: Codable, Sendable {
    var content: ContentID
    var box: [Double]
    var time: Double?
    var person: PersonID?
    var status: String
    var cover: Bool?
    var not: [PersonID]?
    var added: String?

    var addition: Face.Addition? { added.flatMap(Face.Addition.init) }

    var region: FaceRegion {
      guard addition != .present else { return FaceRegion(anywhereIn: content) }
      return FaceRegion(content: content, box: Box(x: box[0], y: box[1], width: box[2], height: box[3]), time: time)
    }
  }

  struct MarkEntry: Codable, Sendable {
    var content: ContentID
    var start: Double
    var end: Double
    var kept: Bool
  }

  struct DateEntry: Codable, Sendable {
    var content: ContentID
    var taken: String
  }

  static let sizeLimit = 500_000_000

  var format = "likeness-names"
  var version = 1
  var people: [PersonEntry] = []
  var faces: [FaceEntry] = []
  var marks: [MarkEntry]?
  var dates: [DateEntry]?
  var picks: [PickEntry]?
  var albums: [AlbumEntry]?
  var unstacked: [[ContentID]]?
  var holders: [FirstHolder]?

  init(_ records: DecisionRecords) throws {
    let all = try records.allPeople()
    let aliases = Dictionary(grouping: all) { $0.mergedInto }
    let apart = Dictionary(grouping: try records.apartPairs(), by: \.one)
    let rejections = Dictionary(grouping: try records.allRejections(), by: \.anchor)
    let covers = Dictionary(all.map { ($0.id, $0.cover) }) { first, _ in first }
    people = (aliases[nil] ?? []).map {
      PersonEntry(
        id: $0.id, name: $0.name, hidden: $0.isHidden, favourite: $0.isFavourite, born: $0.born?.description,
        aliases: aliases[$0.id]?.map(\.id),
        apart: apart[$0.id]?.map(\.other))
    }
    faces = try records.allAnchors().map { anchor in
      let box = anchor.addition == .present ? .whole : anchor.region.box
      return FaceEntry(
        content: anchor.region.content, box: [box.x, box.y, box.width, box.height], time: anchor.region.time,
        person: anchor.person,
        status: anchor.status.rawValue, cover: anchor.person.flatMap { covers[$0] } == anchor.id ? true : nil,
        not: rejections[anchor.id]?.map(\.person), added: anchor.addition?.rawValue)
    }
    marks = try records.allMarks().map {
      MarkEntry(
        content: $0.content, start: $0.span.lowerBound.toStoredPrecision, end: $0.span.upperBound.toStoredPrecision,
        kept: $0.isKept)
    }
    let corrected = try records.allDates().map {
      DateEntry(content: $0.content, taken: $0.taken.precision == .second ? $0.taken.description : $0.taken.date)
    }
    dates = corrected.isEmpty ? nil : corrected
    let firstHolders = try records.allFirstHolders()
    holders = firstHolders.isEmpty ? nil : firstHolders
    try addPicks(from: records)
    try addAlbums(from: records)
  }

  /// What it holds, as in “2 people, 9 faces and 1 album”.
  func inventory(peopleCount: Int) -> String {
    let counts: [(count: Int?, singular: String, plural: String?)] = [
      (peopleCount, "person", "people"), (faces.count, "face", nil), (marks?.count, "video mark", nil),
      (dates?.count, "date", nil), (picks?.count { $0.rating != nil }, "rating", nil),
      (picks?.count { $0.favourite == true }, "favourite", nil),
      (picks?.count { $0.discarded == true || $0.copies != nil }, "discard", nil),
      (albums?.count, "album", nil),
      (
        (unstacked?.count ?? 0) + (picks?.count { $0.best == true } ?? 0), "choice about a stack",
        "choices about stacks"
      ),
    ]
    let parts = counts.compactMap { count, singular, plural in
      count.flatMap { $0 > 0 ? $0.counted(singular, plural) : nil }
    }
    return parts.isEmpty ? "no decisions" : parts.listed
  }

  func encoded() throws -> [UInt8] {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.prettyPrinted, .sortedKeys, .withoutEscapingSlashes]
    return try encoder.encode(self) + [UInt8(ascii: "\n")]
  }

  private struct Header: Decodable {
    let format: String
    let version: Int

    var isOurs: Bool { format.tidied == "likeness-names" }
  }

  /// Of any version, and whatever mistakes it holds.
  static func isNamesFile(_ bytes: [UInt8]) -> Bool {
    let header: Header? = try? decode(Data(bytes))
    return header?.isOurs == true
  }

  /// Checked and tidied. Letter case and stray spaces make no difference, except inside a name.
  init(reading bytes: [UInt8]) throws {
    let data = Data(bytes)
    let header: Header = try Self.decode(data)
    guard header.isOurs else { throw Problem("it is not a Likeness names file") }
    guard header.version == 1 else {
      throw Problem("it has version \(header.version), and this release reads version 1")
    }
    self = try Self.decode(data)
    try tidyPeople()
    let ids = Set(people.map(\.id))
    for index in faces.indices { try Self.naming("faces[\(index)]") { try Self.tidy(&faces[index], people: ids) } }
    for (index, mark) in (marks ?? []).enumerated() {
      marks?[index].content = mark.content.tidied
      guard mark.start >= 0, mark.start < mark.end, mark.end < 1e7 else {
        throw Problem("marks[\(index)]: it must start before it ends")
      }
    }
    for (index, date) in (dates ?? []).enumerated() {
      dates?[index].content = date.content.tidied
      try Self.naming("dates[\(index)]") { _ = try TypedDate.time(date.taken) }
    }
    holders = holders?.map { FirstHolder(content: $0.content.tidied, rest: $0.rest.tidied) }
    try tidyPicks()
    try tidyAlbums()
  }

  /// Where different files share a hash, this library may have given the plain ID to another one than the file's has.
  mutating func adoptIDs(of records: DecisionRecords) throws {
    let ours = try records.firstRests(of: (holders ?? []).map(\.content))
    var renamed: [ContentID: ContentID] = [:]
    for theirs in holders ?? [] {
      guard let firstRest = ours[theirs.content], firstRest != theirs.rest else { continue }
      renamed[theirs.content] = theirs.content.variant(rest: theirs.rest, firstRest: firstRest)
      renamed[theirs.content.variant(rest: firstRest, firstRest: theirs.rest)] = theirs.content
    }
    func own(_ content: ContentID) -> ContentID { renamed[content] ?? content }
    for (index, entry) in faces.enumerated() { faces[index].content = own(entry.content) }
    for (index, entry) in (marks ?? []).enumerated() { marks?[index].content = own(entry.content) }
    for (index, entry) in (dates ?? []).enumerated() { dates?[index].content = own(entry.content) }
    for (index, entry) in (picks ?? []).enumerated() { picks?[index].content = own(entry.content) }
    for (index, entry) in (albums ?? []).enumerated() { albums?[index].contents = entry.contents?.map(own) }
    unstacked = unstacked?.map { $0.map(own) }
  }

  private mutating func tidyPeople() throws {
    var seen: Set<PersonID> = []
    let ids = Set(people.map(\.id.tidied))
    for (index, entry) in people.enumerated() {
      try Self.naming("people[\(index)]") {
        people[index].id = entry.id.tidied
        people[index].name = try entry.name.map(PersonName.cleaned)
        people[index].born = try entry.born.flatMap(BirthDate.orNone)?.description
        people[index].aliases = entry.aliases?.map(\.tidied)
        people[index].apart = entry.apart?.map(\.tidied)
        for id in [people[index].id] + (people[index].aliases ?? []) {
          guard (1...64).contains(id.rawValue.utf8.count),
            id.rawValue.allSatisfy({ $0.isASCII && ($0.isLetter || $0.isNumber || $0 == "-" || $0 == "_") })
          else {
            throw Problem("an ID is 1 to 64 letters and digits")
          }
          guard seen.insert(id).inserted else { throw Problem("the ID “\(id)” is used twice") }
        }
        if let unknown = people[index].apart?.first(where: { !ids.contains($0) }) {
          throw Problem("“\(unknown)” is not among the people")
        }
      }
    }
  }

  private static func tidy(_ face: inout FaceEntry, people: Set<PersonID>) throws {
    face.content = face.content.tidied
    face.person = face.person?.tidied
    face.status = face.status.tidied
    face.not = face.not?.map(\.tidied)
    face.added = face.added?.tidied
    if let added = face.added, face.addition == nil {
      throw Problem(unknown: "addition", added, among: Face.Addition.allCases.map(\.rawValue))
    }
    let isTakenOut = face.status == Anchor.Status.rejected.rawValue
    guard face.addition != .present || face.person != nil || isTakenOut else {
      throw Problem("whoever is present needs a person")
    }
    guard let status = Anchor.Status(rawValue: face.status) else {
      throw Problem(unknown: "status", face.status, among: Anchor.Status.allCases.map(\.rawValue))
    }
    guard face.box.count == 4, face.box.allSatisfy((-1...2).contains), face.box[2] > 0, face.box[3] > 0 else {
      throw Problem("a box is [x, y, width, height], from 0 to 1")
    }
    guard (0..<1e7).contains(face.time ?? 0) else { throw Problem("a time is seconds from the first frame") }
    guard status.hasPerson == (face.person != nil) else {
      throw Problem("a face that is \(face.status) \(status.hasPerson ? "needs a" : "has no") person")
    }
    if let unknown = ([face.person].compactMap { $0 } + (face.not ?? [])).first(where: { !people.contains($0) }) {
      throw Problem("“\(unknown)” is not among the people")
    }
  }

  static func naming(_ place: String, _ body: () throws -> Void) throws {
    do {
      try body()
    } catch {
      throw Problem("\(place): \(error)")
    }
  }

  private struct TidyKey: CodingKey {
    let stringValue: String
    var intValue: Int? { nil }

    init(stringValue: String) { self.stringValue = stringValue.tidied }
    init?(intValue: Int) { nil }
  }

  private static func decode<Value: Decodable>(_ data: Data) throws -> Value {
    func place(_ path: [any CodingKey]) -> String {
      path.isEmpty
        ? "the top"
        : String(path.map { $0.intValue.map { "[\($0)]" } ?? ".\($0.stringValue)" }.joined().drop { $0 == "." })
    }
    let decoder = JSONDecoder()
    decoder.keyDecodingStrategy = .custom { TidyKey(stringValue: $0.last?.stringValue ?? "") }
    do {
      return try decoder.decode(Value.self, from: data)
    } catch DecodingError.keyNotFound(let key, let context) {
      throw Problem("“\(key.stringValue)” is missing at \(place(context.codingPath))")
    } catch DecodingError.typeMismatch(_, let context), DecodingError.valueNotFound(_, let context) {
      throw Problem("the value at \(place(context.codingPath)) is of the wrong kind")
    } catch DecodingError.dataCorrupted(let context) {
      throw Problem("it is not valid JSON: \(syntaxMistake(in: data) ?? context.debugDescription)")
    }
  }

  /// JSONDecoder does not say where. The older parser does, as "… around character 41."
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
  fileprivate var tidied: String { trimmed.lowercased() }
}

extension TypedID where RawValue == String {
  var tidied: Self { Self(rawValue.tidied) }
}
