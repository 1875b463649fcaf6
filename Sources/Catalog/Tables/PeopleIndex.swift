import Database
import Decisions
import Model

/// The catalog's table of people, which lets the first screen open without counting faces.
///
/// A `+` before `person` keeps SQLite from using `face_by_person` where the item or the anchor finds fewer rows.
package struct PeopleIndex {
  private static let mostCompanions = 5
  /// A face of at least this quality is sharp and frontal. No profile reaches it.
  private static let clearQuality = 0.6

  private let connection: Connection

  init(_ connection: Connection) { self.connection = connection }

  package func all() throws -> [Person] { try people(where: "1") }

  /// Returns the people who have a name. The subquery makes SQLite use `person_named` instead of going through
  /// everyone.
  package func named() throws -> [Person] { try people(where: "id IN (SELECT id FROM person WHERE name IS NOT NULL)") }

  /// Returns people in the order of the index `person_in_order`. Quality breaks ties, so that the subject of a good
  /// portrait comes before the strangers in its background.
  private func people(where condition: SQL, limit: Int = -1) throws -> [Person] {
    try connection.rows(
      """
      SELECT id, name, faces, photos, videos, hidden, favourite, cover, stranger,
        (SELECT born FROM decided WHERE decided.id = person.id) AS born
      FROM person WHERE \(sql: condition)
      ORDER BY hidden, stranger, favourite DESC, name IS NULL, photos + videos DESC, quality DESC, id LIMIT \(limit)
      """
    ) { row in
      var person = try Person(
        id: row["id"], name: row["name"], faces: row["faces"], photos: row["photos"], videos: row["videos"],
        isHidden: row["hidden"], isFavourite: row["favourite"], cover: row["cover"])
      person.isStranger = try row["stranger"]
      person.born = try row.birthDate()
      return person
    }
  }

  /// Returns the person with this ID, or the person whom they were merged into.
  package func person(_ id: PersonID) throws -> Person? {
    try people(where: "id = coalesce((SELECT merged_into FROM decided WHERE id = \(id)), \(id))").first
  }

  package func clearCover(of id: PersonID) throws -> FaceID? {
    try connection.value(
      "SELECT cover FROM person WHERE id = \(id) AND (SELECT quality FROM face WHERE face.id = cover) >= \(Self.clearQuality)"
    )
  }

  package func page(of circle: PeopleList.Circle, limit: Int) throws -> PeopleList {
    let others: SQL = "hidden = 0 AND stranger = 1"
    let condition: SQL =
      switch circle {
      case .main: "hidden = 0 AND stranger = 0"
      case .others: others
      case .hidden: "hidden = 1"
      case .these(let ids): "+hidden = 0 AND id IN \(list: ids)"
      }
    var headcount = try headcount()
    if case .these = circle {
      headcount.these = try connection.count("SELECT count(*) FROM person WHERE \(sql: condition)")
    }
    return PeopleList(
      people: try people(where: condition, limit: limit), headcount: headcount,
      crowd: try people(where: others, limit: PictureSource.largestCrowd).map(\.cover))
  }

  func headcount() throws -> PeopleList.Headcount {
    PeopleList.Headcount(
      main: try connection.count("SELECT people - strangers FROM headcount WHERE NOT hidden"),
      others: try connection.count("SELECT strangers FROM headcount WHERE NOT hidden"),
      hidden: try connection.count("SELECT people FROM headcount WHERE hidden"))
  }

  package func profile(of id: PersonID) throws -> Profile {
    let shared: [(id: PersonID, count: Int)] = try connection.rows(
      """
      SELECT other.person, count(DISTINCT other.item) AS shared FROM face CROSS JOIN face other ON other.item = face.item
      WHERE face.person = \(id) AND +other.person IN (SELECT id FROM decided WHERE name IS NOT NULL AND NOT hidden AND id <> \(id))
      GROUP BY other.person ORDER BY shared DESC, other.person LIMIT \(Self.mostCompanions)
      """
    ) { try ($0["person"], $0["shared"]) }
    return Profile(
      years: try connection.values(
        """
        SELECT DISTINCT \(sql: .year(of: "attested")) AS year FROM face CROSS JOIN item ON item.id = face.item
        WHERE person = \(id) AND attested > 0 ORDER BY year
        """),
      companions: try shared.compactMap { other in
        var person = try person(other.id)
        person?.photos = other.count
        return person
      },
      joinedCount: try connection.count(
        """
        SELECT count(*) FROM face WHERE person = (SELECT id FROM decided WHERE id = \(id) AND name IS NOT NULL)
          AND \(sql: RosterIndex.isGuess) AND +item NOT IN \(sql: ItemIndex.putAway(beyond: .archived))
        """))
  }

  /// Recounts the people whose faces or decisions have changed.
  ///
  /// A cover that the user chose always stays. One that only came through a merge gives way if it is poor. A face in
  /// an archived or hidden photo counts as worse than any other. Someone who is seen only in hidden photos is hidden
  /// too, until the user decides anything about them.
  func refresh() throws {
    guard try connection.exists("SELECT 1 FROM stale_person") else { return }
    try connection.run("DELETE FROM person WHERE id IN stale_person")
    try connection.run(
      """
      INSERT INTO person
      SELECT counted.id, name, faces, photos, videos, coalesce(hidden, is_only_in_hidden), coalesce(favourite, 0),
        coalesce((SELECT id FROM face WHERE anchor = decided.cover AND +person = counted.id
          AND (status = \(Anchor.Status.confirmed) OR face.quality >= min(counted.quality, \(Self.clearQuality)))), best),
        quality,
        CASE WHEN name IS NULL AND born IS NULL AND NOT coalesce(favourite, 0)
          THEN \(sql: Sightings.areTooFew(of: "counted.id")) ELSE 0 END
      FROM (
        SELECT person AS id, count(*) AS faces, count(DISTINCT item) FILTER (WHERE time IS NULL) AS photos,
          count(DISTINCT item) FILTER (WHERE time IS NOT NULL) AS videos, id AS best,
          count(*) = sum(item IN \(sql: ItemIndex.putAway(beyond: .archived))) AS is_only_in_hidden,
          max(quality - (item IN \(sql: ItemIndex.putAway(beyond: .shown)))) AS quality
        FROM face WHERE person IN stale_person GROUP BY person
      ) counted LEFT JOIN decided USING (id)
      """)
    try connection.run("DELETE FROM stale_person")
  }

  package func decidedIDs() throws -> [PersonID] { try connection.values("SELECT id FROM decided") }

  /// Copies what the user decided about a person, or removes the copy if the record is nil.
  /// - Returns: Whether the grouping may change. It depends only on who has a name, on merges and on birth dates.
  func setDecided(_ record: PersonRecord?, for id: PersonID) throws -> Bool {
    let columns = PersonRecord.columns
    let before = try connection.rows("SELECT \(sql: columns) FROM decided WHERE id = \(id)", PersonRecord.init).first
    guard before != record else { return false }
    try connection.run("INSERT OR IGNORE INTO stale_person VALUES (\(id))")
    guard let record else {
      try connection.run("DELETE FROM decided WHERE id = \(id)")
      return true
    }
    try connection.run(
      """
      INSERT OR REPLACE INTO decided (\(sql: columns))
      VALUES (\(id), \(record.name), \(record.isHidden), \(record.isFavourite), \(record.mergedInto), \(record.cover),
        \(record.born?.description))
      """)
    return (before?.name == nil) != (record.name == nil) || before?.mergedInto != record.mergedInto
      || before?.born != record.born
  }
}
