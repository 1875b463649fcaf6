import Basics
import Database
import Metadata
import Model

/// Turns a query into a condition on the catalog's `item`.
///
/// A `+` before a column keeps SQLite from using `face_by_person` or `item_by_kind`, which would find more rows than
/// the other terms do.
struct QueryTranslator {
  let connection: Connection
  /// Whether each `item` is joined with a `file`, which must then match by itself. Otherwise any copy will do.
  private var isPerFile: Bool
  var isForExport = false
  /// Whether a doubtful match of a description counts. Under a `not` it always does.
  var takesDoubtful = true
  private var isNegated = false
  private let hits: [SceneSearch: [ItemID: SceneHit]]
  /// Whether another term leaves so few items that checking each is faster than listing every file that matches.
  private var isNarrowed = false
  /// The dates that another term asks for, which `face_by_person` can apply at once.
  private var period = 0...Int.max

  init(connection: Connection, isPerFile: Bool, hits: [SceneSearch: [ItemID: SceneHit]]) {
    self.hits = hits
    self.connection = connection
    self.isPerFile = isPerFile
  }

  func condition(for query: Query) throws -> SQL {
    switch query {
    case .all(let parts): "(\(sql: try parts.map(narrowed(by: parts).condition).joined(by: "AND")))"
    case .any(let parts): "(\(sql: try parts.map(condition).joined(by: "OR")))"
    case .not(.pick(.discarded)) where !isPerFile: "NOT item.discarded"
    case .not(let inner): "(\(sql: try excluding(inner).condition(for: inner)) IS NOT TRUE)"
    case .person(let ids):
      "item.id IN (SELECT item FROM face WHERE person IN \(list: ids) AND \(sql: Self.within(period, "face.taken")))"
    case .nobodyBut(let ids):
      "(NOT EXISTS (SELECT 1 FROM face WHERE face.item = item.id AND +person NOT IN \(list: ids)))"
    case .taken(let range): Self.within(range, date)
    case .age(let years, let ids): condition(forAge: years, of: ids)
    case .new(let since): "(item.intake >= coalesce(\(since), (SELECT latest FROM intake)))"
    case .added(let range): Self.within(range, "item.added_on")
    case .kind(let kind): "(+item.kind = \(kind))"
    case .folder(let text): ofFile(["file.directory IN \(list: try directories(named: text))"])
    case .words(let search):
      ofFile(try WordMatcher(connection: connection).match(search, takingPrint: isNegated || !isForExport).conditions)
    case .rating(let stars) where stars.contains(0): try condition(for: .not(.rating(stars.upperBound + 1...Int.max)))
    case .rating(let stars): condition(forRating: stars)
    case .pick(.discarded): ofFile(["file.discarded"])
    case .pick(.favourite):
      """
      (item.id IN (SELECT picked.id FROM pick CROSS JOIN item picked USING (content) WHERE status = \(Pick.favourite)
        UNION ALL SELECT id FROM item WHERE favourite AND NOT discarded)
          AND \(sql: isPerFile ? "NOT file.discarded" : "1"))
      """
    case .visibility(let visibility): "(item.visibility AND item.visibility = \(visibility))"
    case .album(let id, _): "item.id IN \(sql: AlbumIndex.items(in: [id]))"
    case .cells(let cells, _): Self.condition(for: cells)
    case .trip(let id, _): TripIndex.holds(id)
    case .items(let ids, _): "item.id IN \(list: ids)"
    case .hiddenPerson(let ids):
      """
      EXISTS (SELECT 1 FROM face WHERE face.item = item.id
        AND +person IN (SELECT id FROM decided WHERE hidden AND name IS NOT NULL AND id NOT IN \(list: ids)))
      """
    case .size(let bytes): ofFile([Self.within(bytes, "file.size")])
    case .duplicate:
      """
      (item.copy_of IN (SELECT copy_of FROM item copy INDEXED BY item_by_shot WHERE copy_of <> id)
        OR (SELECT count(*) FROM file copy WHERE copy.item = item.id) > 1)
      """
    case .unnamed:
      """
      EXISTS (SELECT 1 FROM face WHERE face.item = item.id AND prominence = \(Prominence.foreground)
        AND +person NOT IN (SELECT id FROM decided WHERE name IS NOT NULL OR hidden) AND +person IS NOT NULL)
      """
    case .blurred: BlurSigns.condition
    case .screenshot: try ScreenshotSigns(connection: connection).condition(ofFile: ofFile)
    case .undated:
      "(coalesce(\(sql: isPerFile ? DetailIndex.ownDateSource : "item.date_source"), \(DateSource.disk)) = \(DateSource.disk))"
    case .season(let season, let year): condition(for: season, of: year)
    case .everyYear(let month, let day): condition(forMonth: month, day: day)
    case .relative: preconditionFailure("QueryResolver replaces every relative date")
    case .scene(let search):
      "item.id IN \(list: hits[search, default: [:]].compactMap { takesDoubtful || isNegated || !$1.isDoubtful ? $0 : nil }.sorted())"
    case .area(let area): "item.place IN (SELECT id FROM place WHERE \(sql: PlaceIndex.isWithin(area)))"
    }
  }

  /// Returns the translator for a negated term. `not in:backup`, for example, asks for the pictures that have no copy
  /// there, so it must look at every copy.
  private func excluding(_ query: Query) -> QueryTranslator {
    var inner = self
    inner.isNegated = true
    if case .folder = query { inner.isPerFile = false }
    if isForExport && query != .pick(.discarded) { inner.isPerFile = false }
    return inner
  }

  private var date: SQL { isPerFile ? DetailIndex.ownDate : "item.taken" }

  private static func within(_ range: ClosedRange<Int>, _ value: SQL) -> SQL {
    "(\(sql: value) BETWEEN \(range.lowerBound) AND \(range.upperBound))"
  }

  private static func period(of year: Int) -> ClosedRange<Int> { LocalTime(parts: [year])?.period ?? 0...0 }

  private func narrowed(by parts: [Query]) -> QueryTranslator {
    var inner = self
    for part in parts {
      switch part {
      case .person, .age, .items, .trip: inner.isNarrowed = true
      case .taken(let range): inner.narrow(to: range)
      case .season(_, let year): inner.narrow(to: Self.period(of: year))
      default: break
      }
    }
    return inner
  }

  private mutating func narrow(to dates: ClosedRange<Int>) {
    isNarrowed = isNarrowed || LocalTime(digits: dates.lowerBound).year == LocalTime(digits: dates.upperBound).year
    // A face has its item's date, which may not be this copy's.
    if !isPerFile { period = dates }
  }

  private func ofFile(_ alternatives: [SQL]) -> SQL {
    guard !alternatives.isEmpty else { return "0" }
    let matches: SQL = "(\(sql: alternatives.joined(by: "OR")))"
    if isPerFile { return matches }
    return isNarrowed
      ? "EXISTS (SELECT 1 FROM file INDEXED BY file_by_item WHERE file.item = item.id AND \(sql: matches))"
      : "item.id IN (SELECT item FROM file WHERE +item IS NOT NULL AND \(sql: matches))"
  }

  /// The user's rating overrules those of the files.
  private func condition(forRating stars: ClosedRange<Int>) -> SQL {
    """
    (\(sql: PickIndex.has(Self.within(stars, "rating")))
      OR (\(sql: ofFile([Self.within(stars, "file.rating")])) AND NOT \(sql: PickIndex.has("rating IS NOT NULL"))))
    """
  }

  private func condition(for season: Season, of year: Int) -> SQL {
    let month = SQL.month(of: date)
    let isInSouth: SQL = "EXISTS (SELECT 1 FROM file copy WHERE copy.item = item.id AND copy.latitude < 0)"
    return """
      (\(sql: Self.within(Self.period(of: year), date)) AND iif(\(sql: isInSouth),
        \(sql: month) IN \(list: season.months(inSouth: true)), \(sql: month) IN \(list: season.months(inSouth: false))))
      """
  }

  private static func condition(for cells: MapCells) -> SQL {
    let rows = cells.corners.map(\.y)
    let band = (rows.min() ?? 0)...(rows.max() ?? 0) + (1 << cells.bits) - 1
    let keys = cells.corners.map { ($0.x << MapPoint.bits) + $0.y }
    let key: SQL =
      "((map_x >> \(cells.bits) << \(cells.bits + MapPoint.bits)) + (map_y >> \(cells.bits) << \(cells.bits)))"
    return "(map_x IS NOT NULL AND \(sql: within(band, "map_y")) AND \(sql: key) IN \(list: keys))"
  }

  private func condition(forMonth month: Int, day: Int?) -> SQL {
    guard let day else { return "(\(sql: .month(of: date)) = \(month))" }
    return "(\(sql: .calendarDay(of: date)) % 10000 = \(month * 100 + day))"
  }

  private func condition(forAge years: ClosedRange<Int>, of ids: [PersonID]) -> SQL {
    // The birth date is converted to `LocalTime`'s digits. A month or a year alone counts from its first day.
    let birth: SQL = "CAST(substr(replace(born, '-', '') || '0101', 1, 8) AS INTEGER) * \(LocalTime.unit(of: .day))"
    let year = LocalTime.unit(of: .year)
    let isAsked: SQL = ids.isEmpty ? "1" : "decided.id IN \(list: ids)"
    return """
      item.id IN (
        SELECT item FROM decided CROSS JOIN face ON face.person = decided.id CROSS JOIN item dated ON dated.id = face.item
        WHERE born IS NOT NULL AND \(sql: isAsked) AND dated.attested >= \(sql: birth) + \(years.lowerBound * year)
        AND dated.attested < \(sql: birth) + \((years.upperBound + 1) * year))
      """
  }

  /// Returns the directories whose path contains the text. The part above a library's folder is ignored, or `in:home`
  /// would find everything.
  private func directories(named text: String) throws -> [Int] {
    let all: [(id: Int, path: BytePath)] = try connection.rows("SELECT id, path FROM directory") {
      try ($0["id"], $0["path"])
    }
    let known = Set(all.map(\.path))
    return all.filter { directory in
      var root = directory.path
      while root.parent != root && known.contains(root.parent) { root = root.parent }
      let shown =
        text.hasPrefix("/") ? directory.path : BytePath(bytes: directory.path.bytes.dropFirst(root.parent.bytes.count))
      return shown.description.folded.contains(text)
    }.map(\.id)
  }
}
