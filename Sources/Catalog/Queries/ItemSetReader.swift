import Basics
import Database
import Metadata
import Model

/// An item that the user acts on.
package struct ChosenItem: Sendable {
  package let content: ContentID
  package var item: Item
}

/// What it takes to change a file's date.
package struct DatedFile: Sendable {
  package let content: ContentID
  package let path: BytePath
  /// The date. Its digits are 0 if the file has none.
  package let taken: LocalTime
  package let source: DateSource?
}

/// Reads the items and files that an `ItemSet` stands for.
package struct ItemSetReader {
  let connection: Connection
  let today: CalendarDay

  /// Returns the exact files that the user was looking at, as opposed to other copies of them.
  package func shownFiles(_ set: ItemSet) throws -> [ChosenItem] {
    let items: [Item]
    switch set {
    case .items: return try chosen(set)
    case .shown(let shown): items = shown
    case .listing(let listing):
      items = try ListingIndex(connection: connection, listing: listing, today: today).allTiles()
    case .files(let paths):
      let files = try paths.compactMap(FileIndex(connection).shownFile)
      let wanted = Set(files.map(\.path))
      items = try files.map(\.item).unique.flatMap(DetailIndex(connection).copies).map(\.item).filter {
        wanted.contains($0.path)
      }
    }
    // A file's pick may have changed since it was on the screen, or the file may be gone.
    let current = try connection.rows(
      """
      SELECT content, \(sql: ItemIndex.columnsOfCopy) FROM item CROSS JOIN file ON file.item = item.id
      CROSS JOIN directory ON directory.id = file.directory WHERE item.id IN \(list: items.map(\.id))
      """
    ) { try ChosenItem(content: $0["content"], item: $0.item()) }
    let byPath = Dictionary(uniqueKeysWithValues: current.map { ($0.item.path, $0) })
    return items.compactMap { shown in
      var file = byPath[shown.path]
      file?.item.standsForAllCopies = shown.standsForAllCopies
      return file
    }
  }

  /// Returns the items of a set, with one item for each content.
  package func chosen(_ set: ItemSet) throws -> [ChosenItem] {
    let ids = try self.ids(in: set)
    return try connection.rows(
      """
      SELECT content, \(sql: ItemIndex.columns) FROM item \(sql: ItemIndex.oneFile) WHERE item.id IN \(list: ids)
      GROUP BY content
      """
    ) { try ChosenItem(content: $0["content"], item: $0.item()) }
  }

  /// Returns the dates of the items or files. A file that is given by path has its own date, which may not be its
  /// item's.
  package func dates(of subject: ItemSet) throws -> [DatedFile] {
    if case .files(let paths) = subject { return try paths.flatMap(dates(ofFileAt:)) }
    let ids = try self.ids(in: subject)
    return try dates("item.taken, item.date_source", of: "item \(sql: ItemIndex.oneFile) WHERE item.id IN \(list: ids)")
  }

  private func dates(ofFileAt path: BytePath) throws -> [DatedFile] {
    try dates(
      "\(sql: DetailIndex.ownDate) AS taken, \(sql: DetailIndex.ownDateSource) AS date_source",
      of: """
        file JOIN item ON item.id = file.item JOIN directory ON directory.id = file.directory
        WHERE path = \(path.parent) AND name = \(path.name)
        """)
  }

  private func dates(_ dateAndSource: SQL, of files: SQL) throws -> [DatedFile] {
    try connection.rows("SELECT content, path, name, \(sql: dateAndSource) FROM \(sql: files)") {
      try DatedFile(content: $0["content"], path: $0.filePath(), taken: $0["taken"], source: $0["date_source"])
    }
  }

  /// Returns the IDs of a set's items. A path that is not in the library is left out.
  private func ids(in set: ItemSet) throws -> [ItemID] {
    switch set {
    case .items(let ids): ids
    case .shown(let items): items.map(\.id).unique
    case .files(let paths): try paths.compactMap { try FileIndex(connection).shownFile(for: $0)?.item }
    case .listing(let listing):
      try ListingIndex(connection: connection, listing: listing, today: today).allItems().map(\.id)
    }
  }

}
