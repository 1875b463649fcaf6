import Basics
import Database
import Metadata
import Model

/// Remembers which scan brought each item, and what the user has been told of. An intake is all that one scan has
/// brought. A scan that was stopped and the one that finishes its work make one intake.
package struct IntakeIndex {
  private static let mostPreviews = 8
  private static let mostMemories = 24

  let connection: Connection
  let today: CalendarDay

  /// Puts the items that were just added into the open intake, and opens one if there is none.
  package func admitNewItems() throws {
    guard try connection.exists("SELECT 1 FROM item WHERE intake IS NULL") else { return }
    try connection.run("UPDATE intake SET latest = latest + 1, is_open = 1 WHERE NOT is_open")
    try connection.run(
      "UPDATE item SET intake = (SELECT latest FROM intake), added_on = \(today.start) WHERE intake IS NULL")
  }

  package func close() throws { try connection.run("UPDATE intake SET is_open = 0 WHERE is_open") }

  /// Returns the number of the intake that the next scan with anything new will complete.
  package func next() throws -> Int { try connection.count("SELECT latest - is_open + 1 FROM intake") }

  /// Returns the first intake of the news that the browser shows.
  package func startOfNews() throws -> Int {
    try connection.count("SELECT iif(latest > told, told + 1, news_start) FROM intake")
  }

  /// Returns what the browser has yet to tell. A library's first intake is no news, since it is the whole library.
  package func untold() throws -> (hasItems: Bool, hasMemories: Bool) {
    let isNewDay = try connection.exists("SELECT 1 FROM intake WHERE reminded IS NOT \(today.start)")
    return (
      try connection.exists("SELECT 1 FROM intake WHERE latest > told AND NOT is_open"),
      try isNewDay && !memories().isEmpty
    )
  }

  package func noteTold() throws {
    try connection.run("UPDATE intake SET news_start = told + 1, told = latest WHERE latest > told AND NOT is_open")
    try connection.run("UPDATE intake SET reminded = \(today.start)")
  }

  /// Returns the news without its highlights, and the new videos that have any.
  package func news(since: Int) throws -> (news: News, videos: [(id: ItemID, content: ContentID, highlights: Int)]) {
    let isNew: SQL = "item.intake >= \(since) AND item.visibility < \(Visibility.hidden)"
    let newFaces: SQL = """
      item CROSS JOIN face ON face.item = item.id CROSS JOIN person ON person.id = +face.person
      WHERE \(sql: isNew) AND NOT person.hidden AND NOT person.stranger
      """
    var news = News(since: since)
    news.photos = try connection.count("SELECT count(*) FROM item WHERE \(sql: isNew) AND +kind = \(Item.Kind.photo)")
    news.videos = try connection.count("SELECT count(*) FROM item WHERE \(sql: isNew) AND +kind = \(Item.Kind.video)")
    // Someone who was seen once before was among the others, unless they had a name.
    let seen: [(id: PersonID, isNewcomer: Bool)] = try connection.rows(
      """
      SELECT person.id, photos + videos - count(DISTINCT item.id) < iif(name IS NULL, 2, 1) AS is_newcomer
      FROM \(sql: newFaces) GROUP BY person.id HAVING is_newcomer OR name IS NOT NULL ORDER BY count(*) DESC, person.id
      """
    ) { try ($0["id"], $0["is_newcomer"]) }
    for (id, isNewcomer) in seen {
      guard let person = try PeopleIndex(connection).person(id) else { continue }
      if isNewcomer { news.newcomers.append(person) } else { news.familiar.append(person) }
    }
    news.facesToCheck = try connection.count(
      "SELECT count(*) FROM \(sql: newFaces) AND name IS NOT NULL AND present IS NULL AND \(sql: RosterIndex.isGuess)")
    news.previews = Array(try fitToShow(where: isNew, among: 5 * Self.mostPreviews).prefix(Self.mostPreviews))
    news.memories = try memories()
    news.yearsOfMemories = try connection.values(
      "SELECT DISTINCT \(sql: .year(of: "taken")) FROM item WHERE id IN \(list: news.memories) ORDER BY 1 DESC")
    let videos: [(ItemID, ContentID, Int)] = try connection.rows(
      "SELECT id, content, highlights FROM item WHERE \(sql: isNew) AND highlights > 0 AND NOT discarded"
    ) { try ($0["id"], $0["content"], $0["highlights"]) }
    return (news, videos)
  }

  /// Returns the good photos of this day in earlier years. One star, blur or the even colours of a drawing or a
  /// document rule a photo out, unless the user has given it more.
  private func memories() throws -> [ItemID] {
    let (unit, date) = (LocalTime.unit(of: .day), today.start)
    let isOfThisDay: SQL = """
      id IN (SELECT item.id FROM day CROSS JOIN item ON item.taken BETWEEN day * \(unit) AND (day + 1) * \(unit) - 1
        WHERE day % 10000 = \(date.month * 100 + date.day) AND day < \(date.digits / unit))
      """
    let isGood: SQL = """
      (merit > 1 OR (merit = 0 AND NOT \(sql: BlurSigns.condition)
        AND flatness >= \(PictureQuality.drawn) IS NOT TRUE))
      """
    // Many programs write midnight on 1 January where they know only the year.
    let isPlaceholder: SQL = "taken % \(LocalTime.unit(of: .year)) = \(LocalTime.unit(of: .month) + unit)"
    let condition: SQL = """
      \(sql: isOfThisDay) AND +kind = \(Item.Kind.photo) AND recorded IS NOT NULL AND NOT \(sql: isPlaceholder)
        AND \(sql: isGood)
      """
    return Array(try fitToShow(where: condition, among: 20 * Self.mostMemories).prefix(Self.mostMemories))
  }

  /// Returns those of the best few items that are fit to show, the best first.
  private func fitToShow(where condition: SQL, among limit: Int) throws -> [ItemID] {
    let showsFamily: SQL = """
      EXISTS (SELECT 1 FROM face WHERE face.item = item.id AND +person IN (SELECT id FROM decided
        WHERE name IS NOT NULL))
      """
    let best: [ItemID] = try connection.values(
      """
      SELECT id FROM item WHERE \(sql: condition) AND merit >= 0 AND stack_rank = 0
      ORDER BY merit DESC, \(sql: showsFamily) DESC, sharpness DESC, id LIMIT \(limit)
      """)
    return best.filter(try CoverFinder(connection: connection).fitToShow(among: best).contains)
  }
}
