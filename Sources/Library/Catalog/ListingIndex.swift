import Basics
import Database
import Model

/// Pages through the items. A page costs the same anywhere in a library of any size.
struct ListingIndex {
  private static let monthDigits = 100_000_000

  private let connection: Connection
  private let listing: Listing

  init(connection: Connection, listing: Listing) {
    self.connection = connection
    self.listing = listing
  }

  private func condition(perFile: Bool) throws -> SQL {
    let matches = try listing.query.map(QueryTranslator(connection: connection, isPerFile: perFile).condition) ?? "1"
    return "\(sql: listing.kind.map { "item.kind = \($0.rawValue)" } ?? "1") AND \(sql: matches)"
  }

  /// All of them, the oldest first.
  func allItems() throws -> [Item] {
    let condition = try condition(perFile: false)
    return try connection.rows(
      "SELECT \(sql: ItemIndex.columns) FROM item \(sql: ItemIndex.oneFile) WHERE \(sql: condition) ORDER BY item.taken, path, name",
      ItemIndex.read)
  }

  /// The same, once for each copy of a file.
  func allFiles() throws -> [FileDetails] { try DetailIndex(connection).files(where: condition(perFile: true)) }

  func sections() throws -> [Listing.Section] {
    let condition = try condition(perFile: listing.isByFolder)
    if listing.isByFolder {
      return try connection.rows(
        """
        SELECT path, count(*) FROM directory CROSS JOIN file ON file.directory = directory.id
        CROSS JOIN item ON item.id = file.item WHERE \(sql: condition) GROUP BY path ORDER BY path
        """
      ) { Listing.Section(.folder($0.next()), count: $0.next()) }
    }
    let counts: SQL =
      listing.query == nil
      ? "month, sum(items) FROM month item WHERE items > 0 AND"
      : "taken / \(Self.monthDigits), count(*) FROM item WHERE"
    return try connection.rows("SELECT \(sql: counts) \(sql: condition) GROUP BY 1 ORDER BY 1 DESC") {
      Listing.Section(.month($0.next()), count: $0.next())
    }
  }

  func items(_ stretch: Listing.Stretch) throws -> [Item] {
    let condition = try condition(perFile: listing.isByFolder)
    let page: SQL = "LIMIT \(stretch.range.count) OFFSET \(stretch.offset)"
    switch stretch.section {
    case .folder(let path):
      return try connection.rows(
        """
        SELECT \(sql: ItemIndex.columnsOfCopy) FROM directory CROSS JOIN file ON file.directory = directory.id
        CROSS JOIN item ON item.id = file.item WHERE path >= \(path) AND \(sql: condition) ORDER BY path, name \(sql: page)
        """, ItemIndex.read)
    case .month(let month):
      let order: SQL = "ORDER BY item.taken DESC, item.id DESC"
      return try connection.rows(
        """
        SELECT \(sql: ItemIndex.columns) FROM item \(sql: ItemIndex.oneFile) WHERE item.id IN (
          SELECT id FROM item WHERE taken < \((month + 1) * Self.monthDigits) AND \(sql: condition) \(sql: order) \(sql: page))
        \(sql: order)
        """, ItemIndex.read)
    }
  }
}
