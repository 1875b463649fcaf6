import Database
import Metadata
import Model

extension Editor {
  /// Faces in two orientations of one picture are the same face if their boxes overlap by more than this.
  private static let overlapOfSameFace = 0.5

  @discardableResult
  package mutating func anchorFace(_ face: LocatedFace, to person: PersonID?, _ status: Anchor.Status) throws
    -> AnchorID
  {
    guard let id = anchor(of: face) else {
      let id = try insert(face.region, person: person, status: status)
      made[face.region.content, default: []].append((face, id))
      return id
    }
    try update(anchor: id, person: person, status: status)
    return id
  }

  package func insert(_ region: FaceRegion, person: PersonID?, status: Anchor.Status) throws -> AnchorID {
    try insert([region], person: person, status: status)[0]
  }

  /// The rows of one statement get consecutive IDs.
  func insert(_ regions: [FaceRegion], person: PersonID?, status: Anchor.Status) throws -> [AnchorID] {
    let rows: [SQL] = regions.map { "(\($0.content), \($0.box), \($0.time))" }
    try connection.run(
      """
      INSERT INTO anchor (content, x, y, width, height, time, person, status)
      SELECT *, \(person), \(status) FROM (VALUES \(sql: rows.joined(by: ",")))
      """)
    return regions.indices.map { AnchorID(connection.lastRowID - regions.count + 1 + $0) }
  }

  func update(anchor: AnchorID, person: PersonID?, status: Anchor.Status) throws {
    try connection.run("UPDATE anchor SET person = \(person), status = \(status) WHERE id = \(anchor)")
    try connection.run("DELETE FROM rejection WHERE anchor = \(anchor) AND person = \(person)")
  }

  package func exclude(anchor: AnchorID, from person: PersonID) throws {
    try connection.run("INSERT OR IGNORE INTO rejection (anchor, person) VALUES (\(anchor), \(person))")
  }

  package func anchor(of face: LocatedFace) -> AnchorID? {
    face.anchor
      ?? made[face.region.content]?.first {
        $0.face.id == face.id
          || ($0.face.item != face.item && face.span == nil
            && $0.face.region.box.overlap(face.region.box) > Self.overlapOfSameFace)
      }?.anchor
  }

  // MARK: Faces that the analysis missed

  /// Adds a face that the user drew. It replaces an anchor in the same region, unless that is in `sparing`, since two
  /// anchors would compete for a face that is found later.
  package func addDrawnFace(at region: FaceRegion, of person: PersonID, sparing: Set<AnchorID>) throws {
    let others = try records.anchors(in: region.content).filter { !sparing.contains($0.id) }
    if let replaced = FaceRegion.match([region], to: others.map(\.region))[0] { try remove([others[replaced].id]) }
    try setAddition(.drawn, of: insert(region, person: person, status: .confirmed))
  }

  @discardableResult
  package func addPresence(of person: PersonID, in content: ContentID, status: Anchor.Status = .confirmed) throws
    -> AnchorID
  {
    if let known = try presences(of: person, in: content).first {
      if status == .confirmed { try update(anchor: known, person: person, status: status) }
      return known
    }
    let anchor = try insert(FaceRegion(anywhereIn: content), person: person, status: status)
    try setAddition(.present, of: anchor)
    return anchor
  }

  func setAddition(_ addition: Face.Addition, of anchor: AnchorID) throws {
    try connection.run("UPDATE anchor SET added = \(addition) WHERE id = \(anchor)")
  }

  /// Removes a face or a presence that was added. A merge can leave a person present twice in one photo. The two show
  /// as one, so both are removed.
  package func removeAdded(_ face: LocatedFace) throws {
    let twins = face.addition == .present ? try presences(of: face.person, in: face.region.content) : []
    guard let anchor = face.anchor, let person = face.person, try isNamedByTags(person) else {
      try remove(twins + [face.anchor].compactMap { $0 })
      return
    }
    // The rejection keeps a tag from adding the person again.
    try remove(twins.filter { $0 != anchor })
    try update(anchor: anchor, person: nil, status: .rejected)
    try exclude(anchor: anchor, from: person)
  }

  private func isNamedByTags(_ person: PersonID) throws -> Bool {
    try connection.count(
      "SELECT count(*) FROM tag_name WHERE person IN (SELECT id FROM person WHERE \(person) IN (id, merged_into))") != 0
  }

  private func presences(of person: PersonID?, in content: ContentID) throws -> [AnchorID] {
    try records.anchors(in: content).filter { $0.addition == .present && $0.person == person }.map(\.id)
  }

  private func remove(_ anchors: [AnchorID]) throws {
    try connection.run("DELETE FROM rejection WHERE anchor IN \(list: anchors)")
    try connection.run("DELETE FROM anchor WHERE id IN \(list: anchors)")
  }
}
