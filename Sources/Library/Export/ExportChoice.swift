import Basics
import Catalog
import Model

/// The files that an export hands over: one copy of each item, in the order of its source.
struct ExportChoice: Sendable {
  private(set) var files: [CatalogFile] = []
  /// The number of items that were left out because they are discarded.
  private(set) var discardedCount = 0
  /// The number of items that were left out because they are hidden.
  private(set) var hiddenCount = 0

  /// The number of items that were left out because they are doubtful matches of a description.
  private(set) var doubtfulCount = 0
  /// The bare words of the query that are also in the print of some pictures, which an export does not go by.
  private(set) var printedWords: [String] = []

  init(_ export: PhotoExport, in tables: CatalogTables) throws {
    let offered = try offered(by: export, in: tables)
    let paths = Dictionary(grouping: offered, by: \.item).mapValues { $0.map(\.path) }
    let items = offered.map(\.item).unique
    let copies = Dictionary(grouping: try tables.tidying.copies(of: items), by: \.item.id)
    for item in items where files.count < export.limit {
      let all = copies[item, default: []]
      if let visibility = all.first?.item.visibility, visibility > export.reach {
        hiddenCount += visibility == .hidden ? 1 : 0
        continue
      }
      let meant = all.filter { copy in paths[item, default: []].contains { $0 == nil || $0 == copy.path } }
      let isTurnedDown = all.contains { $0.discard == .discardedAsPicture }
      let usable = export.takesDiscarded ? meant : meant.filter { $0.discard == .spared && !isTurnedDown }
      if let fullest = usable.max(by: { Self.fullness(of: $0) < Self.fullness(of: $1) }) {
        files.append(fullest)
      } else if !meant.isEmpty {
        discardedCount += 1
      }
    }
  }

  /// Returns the items to export. A nil path means that any copy of the item will do.
  private mutating func offered(by export: PhotoExport, in tables: CatalogTables) throws -> [(
    item: ItemID, path: BytePath?
  )] {
    func offer(_ item: Item) -> (item: ItemID, path: BytePath?) { (item.id, item.standsForAllCopies ? nil : item.path) }
    switch export.source {
    case .items(let ids): return ids.map { ($0, nil) }
    case .shown(let items): return items.map(offer)
    case .files(let paths): return try paths.compactMap(tables.files.shownFile)
    case .listing(var listing):
      listing.leavesOutDiscarded = true
      if listing.isBestFirst && export.limit != .max { listing.purpose = .picking }
      let index = try tables.listing(listing)
      printedWords = try (index.query?.printSearches ?? []).filter {
        try $0.field == nil && tables.matcher.match($0).fields.contains(.text)
      }.map(\.typed).unique
      let items = try index.items(first: listing.matches == nil ? export.limit : .max)
      doubtfulCount = items.count(where: \.isDoubtful)
      return items.filter { !$0.isDoubtful }.prefix(export.limit).map(offer)
    }
  }

  private static func fullness(of file: CatalogFile) -> (Int, Int, Int, Int, Int) {
    let words = file.shown.details.words
    let wordCount = [words.title, words.caption].count { $0 != nil } + words.keywords.count
    return (file.item.isOffline ? 0 : 1, file.halves.count, -file.ownDateSource.rawValue, wordCount, file.item.fileSize)
  }
}
