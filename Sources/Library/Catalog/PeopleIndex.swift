import Database
import Model

/// The catalog's table of people, which lets the first screen open without counting faces.
struct PeopleIndex {
  let connection: Connection

  init(_ connection: Connection) { self.connection = connection }

  func people(where condition: SQL = "1", limit: Int = -1) throws -> [Person] {
    try connection.rows(
      """
      SELECT id, name, faces, photos, videos, hidden, favourite, cover FROM person WHERE \(sql: condition)
      ORDER BY hidden, rank DESC, id LIMIT \(limit)
      """
    ) {
      Person(
        id: $0.next(), name: $0.next(), faces: $0.next(), photos: $0.next(), videos: $0.next(), isHidden: $0.next(),
        isFavourite: $0.next(), cover: $0.next())
    }
  }

  /// Follows merges.
  func person(_ id: String) throws -> Person? {
    try people(where: "id = coalesce((SELECT merged_into FROM decided WHERE id = \(id)), \(id))").first
  }

  func page(hidden: Bool, limit: Int) throws -> PeopleList {
    PeopleList(
      people: try people(where: "hidden = \(hidden)", limit: limit),
      total: try connection.count("SELECT people FROM headcount WHERE hidden = \(hidden)"),
      hiddenCount: try connection.count("SELECT people FROM headcount WHERE hidden"))
  }

  func profile(of id: String) throws -> Profile {
    let shared: [(id: String, count: Int)] = try connection.rows(
      """
      SELECT other.person, count(DISTINCT other.item) FROM face CROSS JOIN face other ON other.item = face.item
      WHERE face.person = \(id) AND +other.person IN (SELECT id FROM decided WHERE name IS NOT NULL AND NOT hidden AND id <> \(id))
      GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 5
      """
    ) { ($0.next(), $0.next()) }
    return Profile(
      years: try connection.values(
        "SELECT DISTINCT taken / 10000000000 FROM face WHERE person = \(id) AND taken > 0 ORDER BY 1"),
      companions: try shared.compactMap { other in
        var person = try person(other.id)
        person?.photos = other.count
        return person
      })
  }

  /// Recounts the people whose faces or decisions have changed.
  ///
  /// Quality breaks ties in the rank, so that a good portrait comes before the strangers behind it.
  func refresh() throws {
    guard try connection.count("SELECT EXISTS (SELECT 1 FROM stale_person)") != 0 else { return }
    try connection.run("DELETE FROM person WHERE id IN stale_person")
    try connection.run(
      """
      INSERT INTO person
      SELECT counted.id, name, faces, photos, videos, coalesce(hidden, 0), coalesce(favourite, 0),
        coalesce((SELECT id FROM face WHERE anchor = decided.cover AND +person = counted.id), best),
        coalesce(favourite, 0) * 2e9 + (name IS NOT NULL) * 1e9 + photos + videos + quality * 0.9
      FROM (
        SELECT person AS id, count(*) AS faces, count(DISTINCT item) FILTER (WHERE time IS NULL) AS photos,
          count(DISTINCT item) FILTER (WHERE time IS NOT NULL) AS videos, max(quality) AS quality, id AS best
        FROM face WHERE person IN stale_person GROUP BY person
      ) counted LEFT JOIN decided USING (id)
      """)
    try connection.run("DELETE FROM stale_person")
  }

  /// Copies what the user decided about people, writing only what differs.
  func setDecided(_ records: [DecisionRecords.PersonRecord]) throws {
    var gone = Set<String>(try connection.values("SELECT id FROM decided"))
    var changed: [String] = []
    for record in records {
      gone.remove(record.id)
      let values: SQL =
        "\(record.name), \(record.isHidden), \(record.isFavourite), \(record.mergedInto), \(record.cover)"
      let count = try connection.run(
        """
        INSERT INTO decided VALUES (\(record.id), \(sql: values))
        ON CONFLICT DO UPDATE SET (name, hidden, favourite, merged_into, cover) = (\(sql: values))
        WHERE (name, hidden, favourite, merged_into, cover) IS NOT (\(sql: values))
        """)
      if count > 0 { changed.append(record.id) }
    }
    for id in gone { try connection.run("DELETE FROM decided WHERE id = \(id)") }
    for id in changed + gone { try connection.run("INSERT OR IGNORE INTO stale_person VALUES (\(id))") }
  }
}
