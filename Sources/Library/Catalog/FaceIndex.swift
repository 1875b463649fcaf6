import Basics
import Database
import MediaAnalysis
import Model

/// A face with what it takes to anchor a decision to it.
struct CatalogFace: Sendable {
  let id: String
  let item: Int
  let place: Place
  let span: ClosedRange<Double>?
  let person: String?
  let anchor: Int?
  let status: Anchor.Status?
  let pinned: String?
}

/// The catalog's faces.
struct FaceIndex {
  let connection: Connection

  init(_ connection: Connection) { self.connection = connection }

  func faces(where condition: SQL) throws -> [CatalogFace] {
    try connection.rows(
      """
      SELECT face.id, item, content, orientation, x, y, face.width, face.height, time, start, end, person, anchor, status, pinned
      FROM face JOIN item ON item.id = face.item WHERE \(sql: condition) ORDER BY face.key
      """
    ) { row in
      let id: String = row.next()
      let asset = ItemIndex.readAsset(&row)
      let place = Place(
        content: asset.content, box: asset.orientation.inverse.apply(to: row.nextBox()), time: row.next())
      return CatalogFace(
        id: id, item: asset.item, place: place, span: Self.readSpan(&row), person: row.next(), anchor: row.next(),
        status: row.next(String?.self).flatMap(Anchor.Status.init), pinned: row.next())
    }
  }

  /// For showing. `files` is one of `ItemIndex`'s joins.
  func shown(where condition: SQL, files: SQL = ItemIndex.oneFile, order: SQL = "face.x") throws -> [Face] {
    try connection.rows(
      """
      SELECT face.id, face.person, (SELECT name FROM decided WHERE decided.id = face.person), \(sql: ItemIndex.columns),
        x, y, face.width, face.height, time, start, end, status IS 'confirmed'
      FROM face CROSS JOIN item ON item.id = face.item \(sql: files) WHERE \(sql: condition) ORDER BY \(sql: order)
      """
    ) { row in
      var face = Face(
        id: row.next(), person: row.next(), name: row.next(), item: ItemIndex.read(&row), box: row.nextBox())
      (face.time, face.span, face.isConfirmed) = (row.next(), Self.readSpan(&row), row.next())
      return face
    }
  }

  func shown(in item: Int) throws -> [Face] {
    try shown(where: "face.item = \(item) AND +face.person IS NOT NULL", order: "face.start, face.x")
  }

  /// A person's faces, newest first.
  func window(of person: String, range: Range<Int>) throws -> Window<Face> {
    let order: SQL = "face.taken DESC, face.item DESC, face.key DESC"
    let page: SQL =
      "SELECT key FROM face WHERE person = \(person) ORDER BY \(sql: order) LIMIT \(range.count) OFFSET \(range.lowerBound)"
    return Window(
      total: try connection.count("SELECT faces FROM person WHERE id = \(person)"), start: range.lowerBound,
      elements: try shown(where: "face.key IN (\(sql: page))", order: order))
  }

  /// In the order of `ids`.
  func shown(_ ids: [String]) throws -> [Face] {
    let faces = Dictionary(try shown(where: "face.id IN \(list: ids)").map { ($0.id, $0) }) { first, _ in first }
    return ids.compactMap { faces[$0] }
  }

  func replaceFaces(of item: Int, with faces: [FaceGroupAnalyzer.Face]) throws {
    try connection.run("DELETE FROM face WHERE item = \(item)")
    for face in faces {
      try connection.run(
        """
        INSERT INTO face (id, item, x, y, width, height, time, start, end, quality, taken, entity)
        SELECT \(face.id.rawValue), id, \(face.box), \(face.appearance?.best), \(face.appearance?.start),
          \(face.appearance?.end), \(Double(face.quality)), taken, \(face.entityID?.rawValue) FROM item WHERE id = \(item)
        """)
    }
    try connection.run("UPDATE item SET analyzed = 1 WHERE id = \(item)")
  }

  /// Gives each face of this content the decision anchored at its place, or none. Returns whether any changed.
  func pin(content: String, to anchors: [Anchor]) throws -> Bool {
    var changed = false
    for faces in Dictionary(grouping: try faces(where: "content = \(content)"), by: \.item).values {
      let pairs = Place.match(anchors.map(\.place), to: faces.map { ($0.place.box, $0.span) })
      let anchorOfFace = Dictionary(uniqueKeysWithValues: pairs.map { ($1, anchors[$0]) })
      for (index, face) in faces.enumerated() {
        let anchor = anchorOfFace[index]
        guard face.anchor != anchor?.id || face.status != anchor?.status || face.pinned != anchor?.person else {
          continue
        }
        changed = true
        // A rejected face must leave its person now, not when the next grouping is done.
        try connection.run(
          """
          UPDATE face SET anchor = \(anchor?.id), status = \(anchor?.status.rawValue), pinned = \(anchor?.person),
            entity = CASE WHEN \(anchor?.status == .rejected) THEN NULL ELSE entity END
          WHERE id = \(face.id)
          """)
      }
    }
    return changed
  }

  private static func readSpan(_ row: inout Row) -> ClosedRange<Double>? {
    let (start, end): (Double?, Double) = (row.next(), row.next())
    return start.map { $0...max($0, end) }
  }
}
