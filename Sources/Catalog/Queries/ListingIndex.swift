import Basics
import Database
import Model

/// Pages through the items. A page costs the same anywhere in a library of any size.
package struct ListingIndex {
  let connection: Connection
  package let listing: Listing
  package let query: Query?
  /// How far out of the way a listed item may be, or nil if that leaves nothing out.
  let reach: Visibility?

  init(connection: Connection, listing: Listing, today: CalendarDay) throws {
    self.connection = connection
    self.listing = listing
    query =
      try listing.matches?.query ?? listing.query.map(QueryResolver(connection: connection, today: today).expanded)
    let wanted = listing.purpose.reach(of: query)
    reach = try connection.exists("SELECT 1 FROM item WHERE visibility AND visibility > \(wanted)") ? wanted : nil
  }

  private var showsFolders: Bool { listing.isByFolder && !listing.isBestFirst && !listing.isByMatch }
  package var isStacked: Bool { listing.isStacked && !showsFolders && query?.asksForChoices != true }

  /// Returns the condition for the query alone, ignoring stacks, discards and the kind of item.
  /// - Parameters:
  ///   - perFile: Whether each item is joined with a file.
  ///   - items: The only items that the condition will be applied to, if those are known. It is then much shorter.
  ///   - takesDoubtful: Whether doubtful matches of a description count.
  func queryCondition(perFile: Bool, among items: [ItemID]? = nil, takesDoubtful: Bool = true) throws -> SQL {
    let hits = (listing.matches?.hits ?? [:]).mapValues { all in
      items?.reduce(into: [:]) { $0[$1] = all[$1] } ?? all
    }
    var translator = QueryTranslator(connection: connection, isPerFile: perFile, hits: hits)
    translator.takesDoubtful = takesDoubtful
    translator.isForExport = listing.isForExport
    return try query.map(translator.condition) ?? "1"
  }

  func condition(perFile: Bool) throws -> SQL {
    var matches = try queryCondition(perFile: perFile)
    if isStacked && !perFile {
      matches =
        query == nil ? "item.stack_rank = 0" : "\(sql: matches) AND \(sql: StackIndex.isUncovered(among: matches))"
    }
    if let reach { matches = "\(sql: matches) AND item.id NOT IN \(sql: ItemIndex.putAway(beyond: reach))" }
    if listing.leavesOutDiscarded && query?.asksForDiscarded != true {
      matches = "\(sql: matches) AND NOT item.discarded AND \(sql: perFile ? "NOT file.discarded" : "1")"
    }
    return "\(sql: listing.kind.map { "item.kind = \($0)" } ?? "1") AND \(sql: matches)"
  }

  /// Returns all the items of the listing, oldest first.
  package func allItems() throws -> [Item] {
    let condition = try condition(perFile: false)
    let items = try connection.rows(
      "SELECT \(sql: ItemIndex.columns) FROM item \(sql: ItemIndex.oneFile) WHERE \(sql: condition) ORDER BY item.taken, path, name"
    ) { try $0.item() }
    return try showingMatchingCopies(of: items)
  }

  /// Returns what the browser would show. In a listing by folder, each copy is a tile of its own.
  func allTiles() throws -> [Item] { try showsFolders ? allFiles().map(\.item) : allItems() }

  /// Replaces an item by one of its matching copies, if the query matches only some of them.
  private func showingMatchingCopies(of items: [Item]) throws -> [Item] {
    guard query != nil else { return items }
    let counts: [(item: ItemID, copies: Int)] = try connection.rows(
      "SELECT item, count(*) AS copies FROM file WHERE item IN \(list: items.map(\.id)) GROUP BY item HAVING count(*) > 1"
    ) { try ($0["item"], $0["copies"]) }
    guard !counts.isEmpty else { return items }
    let matching = try connection.rows(
      """
      SELECT \(sql: ItemIndex.columns) FROM item CROSS JOIN file ON file.item = item.id
      CROSS JOIN directory ON directory.id = file.directory
      WHERE item.id IN \(list: counts.map(\.item)) AND \(sql: queryCondition(perFile: true, among: counts.map(\.item)))
      ORDER BY file.offline, file.discarded, path, name
      """
    ) { try $0.singleCopy() }
    let copies = Dictionary(grouping: matching, by: \.id)
    let partly = Set(counts.filter { copies[$0.item]?.count != $0.copies }.map(\.item))
    return items.map { partly.contains($0.id) ? copies[$0.id]?.first ?? $0 : $0 }
  }

  /// Returns the number of items and the one to use as a cover. The cover is a favourite, or else the best rated and
  /// then the newest. Unlike in `Standing`, any favourite comes before any rating. It is fit to show, unless the user
  /// has put together only such as are not.
  package func countAndCover() throws -> (count: Int, cover: ItemID?) {
    let condition = try condition(perFile: false)
    let items: SQL = "FROM item WHERE \(sql: condition)"
    let fit = try CoverFinder(connection: connection).covers(where: [condition], preferring: "taken DESC, id DESC")[0]
    let status = PickIndex.status
    let order: SQL =
      "\(sql: status) IS \(Pick.discarded), visibility, \(sql: status) IS NULL, \(sql: PickIndex.rating) DESC, taken DESC, id DESC"
    return (
      try connection.count("SELECT count(*) \(sql: items)"),
      try fit ?? connection.value("SELECT id \(sql: items) ORDER BY \(sql: order) LIMIT 1")
    )
  }

  /// Returns every matching file, including copies, oldest first.
  package func allFiles() throws -> [FileDetails] {
    var files = try DetailIndex(connection).files(where: condition(perFile: true))
    let hits = try hits(of: files.map(\.item.id))
    for index in files.indices { files[index].item.hit = hits[files[index].item.id] }
    return files
  }

  /// Returns the first items in the order of the listing.
  package func items(first limit: Int) throws -> [Item] {
    let sections = try sections()
    let count = min(limit, sections.map(\.count).reduce(0, +))
    return try Listing.Stretch(0..<count, of: sections).map(items) ?? []
  }

  package func sections() throws -> [Listing.Section] {
    if listing.isByMatch { return try sectionsByMatch() }
    if listing.isBestFirst {
      // A ranking will hold everything that matches, so the items can be counted before it is made.
      let count = try listing.ranking == nil ? matchingCount() : rankedIDs().count
      return count > 0 ? [Listing.Section(.bestFirst, count: count)] : []
    }
    let condition = try condition(perFile: listing.isByFolder)
    if listing.isByFolder {
      return try connection.rows(
        """
        SELECT path, count(*) AS total FROM directory CROSS JOIN file ON file.directory = directory.id
        CROSS JOIN item ON item.id = file.item WHERE \(sql: condition) GROUP BY path ORDER BY path
        """
      ) { try Listing.Section(.folder($0["path"]), count: $0["total"]) }
    }
    let unit = LocalTime.unit(of: listing.precision)
    let counts: SQL =
      query == nil && reach == nil && !listing.leavesOutDiscarded
      ? keptCounts : "SELECT taken, 1 AS items FROM item WHERE \(sql: condition)"
    return try connection.rows(
      """
      SELECT taken / \(unit) * \(unit) AS period, sum(items) AS total FROM (\(sql: counts))
      GROUP BY period HAVING total > 0 ORDER BY period DESC
      """
    ) { try Listing.Section(.period($0["period"]), count: $0["total"]) }
  }

  private func matchingCount() throws -> Int {
    try connection.count("SELECT count(*) FROM item WHERE \(sql: condition(perFile: false))")
  }

  /// The query for the number of items on each day of the whole library, from the counts that the catalog keeps.
  private var keptCounts: SQL {
    """
    SELECT day * \(LocalTime.unit(of: .day)) AS taken, items - covered * \(isStacked) AS items FROM day
    WHERE kind = coalesce(\(listing.kind), kind)
    """
  }

  package func items(_ stretch: Listing.Stretch) throws -> [Item] {
    var items = try plainItems(stretch)
    if !showsFolders { items = try showingMatchingCopies(of: items) }
    let hits = try hits(of: items.map(\.id))
    for index in items.indices { items[index].hit = hits[items[index].id] }
    return items
  }

  private func plainItems(_ stretch: Listing.Stretch) throws -> [Item] {
    let page: SQL = "LIMIT \(stretch.range.count) OFFSET \(stretch.offset)"
    switch stretch.section {
    case .bestFirst:
      return try items(
        withIDs: followingStacks(Array(rankedIDs().dropFirst(stretch.offset).prefix(stretch.range.count))))
    case .matches(_, let order, let start):
      return try items(withIDs: Array(order.items.dropFirst(start + stretch.offset).prefix(stretch.range.count)))
    case .folder(let path):
      let condition = try condition(perFile: true)
      return try connection.rows(
        """
        SELECT \(sql: ItemIndex.columnsOfCopy) FROM directory CROSS JOIN file ON file.directory = directory.id
        CROSS JOIN item ON item.id = file.item WHERE path >= \(path) AND \(sql: condition) ORDER BY path, name \(sql: page)
        """
      ) { try $0.singleCopy() }
    case .period(let period):
      let condition = try condition(perFile: false)
      let order: SQL = "ORDER BY item.taken DESC, item.id DESC"
      return try connection.rows(
        """
        SELECT \(sql: ItemIndex.columns) FROM item \(sql: ItemIndex.oneFile) WHERE item.id IN (
          SELECT id FROM item WHERE taken < \(period.digits + LocalTime.unit(of: listing.precision))
            AND \(sql: condition) \(sql: order) \(sql: page))
        \(sql: order)
        """
      ) { try $0.item() }
    }
  }

  private func items(withIDs ids: [ItemID]) throws -> [Item] {
    let items = try connection.rows(
      "SELECT \(sql: ItemIndex.columns) FROM item \(sql: ItemIndex.oneFile) WHERE item.id IN \(list: ids)"
    ) { try $0.item() }
    let byID = Dictionary(uniqueKeysWithValues: items.map { ($0.id, $0) })
    return ids.compactMap { byID[$0] }
  }
}
