import Basics
import Database
import Metadata
import Model

package typealias AnchorID = TypedID<Anchor, Int>

/// Records that the face at an anchor is not this person.
package struct Rejection: Sendable {
  package let anchor: AnchorID
  package let person: PersonID
}

/// Ties a decision to a region of a picture, so that the decision finds its face again after a wipe, a move or a change
/// of model.
package struct Anchor: Equatable, Sendable {
  package enum Status: String, CaseIterable, Sendable {
    /// The face was in the group when the user named, merged or checked the group as a whole.
    case inherited
    /// The face joined a named person by likeness, and the user has not looked at it. It is anchored only so that a
    /// later correction does not move it, and is still a guess.
    case joined
    /// Another program's tag names the face.
    case tagged
    /// The user chose the face, moved it, or answered a question about it.
    case confirmed
    /// The face has no person. The anchor only records who it is not.
    case rejected
    case notAFace = "not-a-face"
    /// The face's person was forgotten, so the face is erased whenever it is found.
    case forgotten

    var hasPerson: Bool { [.inherited, .joined, .tagged, .confirmed].contains(self) }
    /// Whether the user decided about this very face.
    var isExplicit: Bool { ![.inherited, .joined, .tagged].contains(self) }
  }

  package var id: AnchorID
  package var region: FaceRegion
  package var person: PersonID?
  package var status: Status
  /// How the face was added, if the analysis missed it. Such a decision shows even where no face is found.
  package var addition: Face.Addition?
}

extension DecisionRecords {
  func allAnchors() throws -> [Anchor] { try anchors(where: "1") }

  package func anchors(in content: ContentID) throws -> [Anchor] { try anchors(where: "content = \(content)") }

  package func allRejections() throws -> [Rejection] { try rejections(where: "1") }

  func rejections(in content: ContentID) throws -> [Rejection] {
    try rejections(where: "anchor IN (SELECT id FROM anchor WHERE content = \(content))")
  }

  fileprivate func anchors(in contents: [ContentID]) throws -> [Anchor] {
    try anchors(where: "content IN \(list: contents)")
  }

  fileprivate func rejections(of anchors: [AnchorID]) throws -> [Rejection] {
    try rejections(where: "anchor IN \(list: anchors)")
  }

  private func rejections(where condition: SQL) throws -> [Rejection] {
    try connection.rows("SELECT anchor, person FROM rejection WHERE \(sql: condition) ORDER BY id") {
      try Rejection(anchor: $0["anchor"], person: $0["person"])
    }
  }

  private func anchors(where condition: SQL) throws -> [Anchor] {
    try connection.rows(
      "SELECT id, content, x, y, width, height, time, person, status, added FROM anchor WHERE \(sql: condition) ORDER BY id"
    ) {
      try Anchor(
        id: $0["id"], region: FaceRegion(content: $0["content"], box: $0.box(), time: $0["time"]), person: $0["person"],
        status: $0["status"], addition: $0["added"])
    }
  }
}

extension Anchor: DecisionKind {
  /// A face in the heir is the giver's face if their boxes overlap by more than this.
  private static let overlapInCopy = 0.6

  struct Entry: EntryAboutContent, Codable, Sendable {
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

  static let section = NamesFile.Section("faces", .required)

  static func entries(in records: DecisionRecords) throws -> [Entry] {
    let rejections = Dictionary(grouping: try records.allRejections(), by: \.anchor)
    let covers = Dictionary(uniqueKeysWithValues: try records.allPeople().map { ($0.id, $0.cover) })
    return try records.allAnchors().map { anchor in
      let box = anchor.addition == .present ? .whole : anchor.region.box
      return Entry(
        content: anchor.region.content, box: [box.x, box.y, box.width, box.height], time: anchor.region.time,
        person: anchor.person, status: anchor.status.rawValue,
        cover: anchor.person.flatMap { covers[$0] } == anchor.id ? true : nil,
        not: rejections[anchor.id]?.map(\.person),
        added: anchor.addition?.rawValue)
    }
  }

  static func amounts(of entries: [Entry]) -> [NamesFile.Amount] { [.init(entries.count, "face")] }

  static func tidy(_ entries: inout [Entry], in file: NamesFile) throws {
    let people = Set(file[PersonRecord.self].map(\.id))
    try tidyEach(&entries) { try tidy(&$0, people: people) }
  }

  private static func tidy(_ face: inout Entry, people: Set<PersonID>) throws {
    face.person = face.person?.tidied
    face.status = face.status.tidied
    face.not = face.not?.map(\.tidied)
    face.added = face.added?.tidied
    if let added = face.added, face.addition == nil {
      throw Problem(unknown: "addition", added, among: Face.Addition.allCases.map(\.rawValue))
    }
    let isTakenOut = face.status == Status.rejected.rawValue
    guard face.addition != .present || face.person != nil || isTakenOut else {
      throw Problem("whoever is present needs a person")
    }
    guard let status = Status(rawValue: face.status) else {
      throw Problem(unknown: "status", face.status, among: Status.allCases.map(\.rawValue))
    }
    guard face.box.count == 4, face.box.allSatisfy((-1...2).contains), face.box[2] > 0, face.box[3] > 0 else {
      throw Problem("a box is [x, y, width, height], from 0 to 1")
    }
    guard (0..<NamesFile.latestTime).contains(face.time ?? 0) else {
      throw Problem("a time is seconds from the first frame")
    }
    guard status.hasPerson == (face.person != nil) else {
      throw Problem("a face that is \(face.status) \(status.hasPerson ? "needs a" : "has no") person")
    }
    if let unknown = ([face.person].compactMap { $0 } + (face.not ?? [])).first(where: { !people.contains($0) }) {
      throw Problem("“\(unknown)” is not among the people")
    }
  }

  /// Returns the stored anchor that lies in the same region as each entry, by the entry's index.
  static func counterparts(of entries: [Entry], in records: DecisionRecords) throws -> [Int: Anchor] {
    var counterparts: [Int: Anchor] = [:]
    for (content, indices) in Dictionary(grouping: entries.indices, by: { entries[$0].content }) {
      let anchors = try records.anchors(in: content)
      for (theirs, ours) in FaceRegion.match(indices.map { entries[$0].region }, to: anchors.map(\.region)) {
        counterparts[indices[theirs]] = anchors[ours]
      }
    }
    return counterparts
  }

  /// Merges the entries. A stored anchor that the user has not checked is replaced if the entry is an explicit
  /// decision, or if the anchor's person had no name.
  static func merge(_ entries: [Entry], into job: inout NamesImport) throws {
    let editor = job.editor
    let counterparts = job.counterparts
    for (index, face) in entries.enumerated() {
      let person = face.person.flatMap { job.ownIDs[$0] }
      let status = Status(rawValue: face.status) ?? .inherited
      guard (person != nil) == status.hasPerson else { continue }
      let anchor = try anchor(for: face, counterpart: counterparts[index], person: person, status: status, with: editor)
      if let ours = counterparts[index], (ours.person, ours.status) != (person, status) {
        let hadName = ours.person.map(job.alreadyNamed.contains) == true
        if ours.status == .joined || (!ours.status.isExplicit && (status.isExplicit || !hadName)) {
          try editor.update(anchor: anchor, person: person, status: status)
        } else if ours.person != person || person == nil {
          job.conflicts += 1
          continue
        }
      }
      if let addition = face.addition { try editor.setAddition(addition, of: anchor) }
      for other in (face.not ?? []).compactMap({ job.ownIDs[$0] }) where other != person {
        try editor.exclude(anchor: anchor, from: other)
      }
      if face.cover == true, let person { try editor.set("cover = coalesce(cover, \(anchor))", for: person) }
    }
  }

  private static func anchor(
    for face: Entry, counterpart: Anchor?, person: PersonID?, status: Status, with editor: Editor
  )
    throws -> AnchorID
  {
    if face.addition == .present {
      if let person { return try editor.addPresence(of: person, in: face.content, status: status) }
      let takenOut = try editor.records.anchors(in: face.content).first { $0.addition == .present && $0.person == nil }
      if let takenOut { return takenOut.id }
    }
    return try counterpart?.id ?? editor.insert(face.region, person: person, status: status)
  }

  static let tablesOfEffect: Set<String> = ["anchor", "rejection"]

  static func effects(on contents: [ContentID], in records: DecisionRecords) throws -> [ContentEffect] {
    let anchors = Dictionary(grouping: try records.anchors(in: contents), by: \.region.content)
    let ids = anchors.values.joined().map(\.id)
    let rejections = Dictionary(grouping: try records.rejections(of: ids), by: \.anchor)
    return contents.map { content in
      let own = anchors[content] ?? []
      return (content, .anchors(own, rejections: own.flatMap { rejections[$0.id] ?? [] }))
    }
  }

  /// The person's faces stay anchored, without a person, so that each is erased whenever it is found again.
  static func forget(_ person: ForgottenPerson, with editor: Editor) throws {
    let connection = editor.connection
    try connection.run(
      "DELETE FROM rejection WHERE person = \(person.id) OR anchor IN (SELECT id FROM anchor WHERE person = \(person.id))"
    )
    let presences: [ContentID] = try connection.values(
      "DELETE FROM anchor WHERE person = \(person.id) AND added = \(Face.Addition.present) RETURNING content")
    for content in presences {
      try editor.addForgotten(digest: ForgottenNames.digest(ofPresenceIn: content, salt: editor.records.salt()))
    }
    try connection.run("UPDATE anchor SET person = NULL, status = \(Status.forgotten) WHERE person = \(person.id)")
  }

  /// Passes the giver's people on to the heir. The heir keeps its own names, and gains only the people about whom
  /// nothing is decided in it.
  static func pass(_ bequest: Bequest, with editor: inout Editor) throws {
    let records = editor.records
    let freeFaces = bequest.facesOfHeir.filter { $0.anchor == nil }
    for anchor in try records.anchors(in: bequest.giver) {
      guard let person = anchor.person, try !records.anchors(in: bequest.heir).contains(where: { $0.person == person }),
        try !records.rejections(in: bequest.heir).contains(where: { $0.person == person })
      else { continue }
      if let face = freeFaces.first(where: { $0.person == person })
        ?? freeFaces.first(where: { $0.region.box.overlap(anchor.region.box) > overlapInCopy })
      {
        try editor.anchorFace(face, to: person, anchor.status == .tagged ? .inherited : anchor.status)
      } else if try anchor.status != .joined && records.person(person)?.name != nil {
        try editor.addPresence(of: person, in: bequest.heir)
      }
    }
  }
}
