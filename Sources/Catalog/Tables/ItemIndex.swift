import Basics
import Database
import Decisions
import Foundation
import Metadata
import Model

/// A file that held an asset when it was last read.
package struct KnownFile: Sendable {
  package let id: FileID
  package let path: BytePath
  /// The file's version when it was read. It is nil if a release that recorded no versions read it.
  package let version: Int?

  package let asset: Asset
  /// The orientation that a sidecar gives it in the place of its own.
  package let turnedTo: Orientation?
}

/// The catalog's items and their files.
package struct ItemIndex {
  /// The columns of `item` that `Row.asset()` reads.
  static let assetColumns: SQL = "item.id AS item_id, item.content, item.kind, item.orientation"
  /// The columns of `item` that `Row.pixelSize()` reads.
  static let sizeColumns: SQL = "item.width AS item_width, item.height AS item_height"
  /// The columns of `item`, `file` and `directory` that `Row.item()` reads.
  static let columns = columns(taken: "item.taken", camera: "item.camera", rating: PickIndex.rating)
  /// The same columns, but with the date, camera and rating of the single file instead of its item's.
  static let columnsOfCopy = columns(taken: DetailIndex.ownDate, camera: "file.camera", rating: PickIndex.ratingOfCopy)

  private static let turnColumn: SQL = "iif(file.is_turned, item.orientation, NULL) AS turned_to"

  private static func columns(taken: SQL, camera: SQL, rating: SQL) -> SQL {
    """
    item.id AS item_id, item.kind, directory.path, file.name, \(sql: sizeColumns), \(sql: taken) AS taken,
    \(sql: camera) AS camera, file.size, file.offline, item.duration, item.highlights, \(sql: rating) AS stars,
    \(sql: PickIndex.statusOfCopy) AS pick, item.stack, item.stack_kind, item.stack_size, item.stack_rank,
    item.attested, item.visibility, \(sql: turnColumn), item.place IS NOT item.own_place AS is_place_guessed
    """
  }

  /// Joins each `item` with one of its files, an online and readable one if there is any.
  static let oneFile: SQL = """
    CROSS JOIN file ON file.id = (
      SELECT copy.id FROM file copy JOIN directory folder ON folder.id = copy.directory WHERE copy.item = item.id
      ORDER BY copy.offline, copy.failure IS NOT NULL, \(sql: DiscardIndex.rankOfCopy), folder.path, copy.name LIMIT 1)
    CROSS JOIN directory ON directory.id = file.directory
    """

  /// Joins each `item` with every copy. Offline copies are left out where there is an online one.
  static let everyFile: SQL = """
    CROSS JOIN file ON file.item = item.id AND NOT (file.offline AND \(sql: isOnline))
    CROSS JOIN directory ON directory.id = file.directory
    """

  /// Returns a subquery for the IDs of the items that are further out of the way than this.
  static func putAway(beyond reach: Visibility) -> SQL {
    "(SELECT id FROM item WHERE visibility AND visibility > \(reach))"
  }

  private static let isOnline: SQL = "EXISTS (SELECT 1 FROM file copy WHERE copy.item = item.id AND NOT copy.offline)"

  private let connection: Connection

  init(_ connection: Connection) { self.connection = connection }

  package func isEmpty() throws -> Bool { try !connection.exists("SELECT 1 FROM item") }

  package func entry(_ id: ItemID) throws -> (asset: Asset, item: Item) {
    let entries = try connection.rows(
      "SELECT item.content, orientation, \(sql: Self.columns) FROM item \(sql: Self.oneFile) WHERE item.id = \(id)"
    ) { try ($0.asset(), $0.item()) }
    guard let entry = entries.first else { throw Problem("it is no longer in the library") }
    return entry
  }

  package func allAssets() throws -> [Asset] { try assets(where: "1") }
  package func assets(of content: ContentID) throws -> [Asset] { try assets(where: "content = \(content)") }

  func assets(of contents: [ContentID]) throws -> [Asset] { try assets(where: "content IN \(list: contents)") }

  /// Returns each asset's item in the same order, or nil where it has none. It is much faster if the assets are sorted.
  package func ids(of assets: [AssetID]) throws -> [ItemID?] {
    // The query splits an `Asset.id`, whose orientation is one digit. SQLite never reorders a left join, so the order
    // holds.
    try connection.values(
      """
      SELECT item.id FROM \(list: assets.map(\.rawValue))
      LEFT JOIN item ON content = substr(value, 1, length(value) - 2) AND orientation = CAST(substr(value, -1) AS INT)
      """)
  }

  /// The files that an item may be decoded from, in order of path.
  package func usableFiles(of asset: Asset) throws -> [KnownFile] {
    try connection.rows(
      """
      SELECT file.id, path, name, version, \(sql: Self.turnColumn) FROM item CROSS JOIN file ON file.item = item.id
      CROSS JOIN directory ON directory.id = file.directory
      WHERE item.id = \(asset.item) AND NOT pending AND \(sql: FileIndex.isUsable) ORDER BY path, name
      """
    ) {
      try KnownFile(id: $0["id"], path: $0.filePath(), version: $0["version"], asset: asset, turnedTo: $0["turned_to"])
    }
  }

  /// Adds an item for a file and returns its ID, or returns the ID of the existing item with that content and
  /// orientation.
  package func add(_ found: FileMetadata) throws -> ItemID? {
    try connection.value(
      """
      INSERT INTO item (content, orientation, kind, width, height, taken, camera, duration, corrected)
      VALUES (\(found.content), \(found.rotation.shown), \(found.kind), \(found.size.width),
        \(found.size.height), \(found.date?.taken.digits ?? 0), \(found.fields.camera), \(found.duration), \(found.correctedDate))
      ON CONFLICT DO UPDATE SET camera = coalesce(excluded.camera, camera), width = excluded.width, height = excluded.height
      RETURNING id
      """)
  }

  /// Stores a video's highlights, or nil if it is not analyzed. It also stores the measured duration, since a file that
  /// was cut short is shorter than its header says.
  func setFoundHighlights(_ found: FoundHighlights?, of id: ItemID) throws {
    let spans = try found.map { [UInt8](try JSONEncoder().encode($0.spans)) }
    try connection.run(
      """
      UPDATE item SET found_highlights = \(spans), highlights = NULL, duration = coalesce(\(found?.duration), duration)
      WHERE id = \(id)
      """)
  }

  func countHighlights(of content: ContentID, under marks: [Mark]) throws {
    let videos: [(id: ItemID, spans: [UInt8])] = try connection.rows(
      "SELECT id, found_highlights FROM item WHERE content = \(content) AND found_highlights IS NOT NULL"
    ) { try ($0["id"], $0["found_highlights"]) }
    for video in videos {
      let spans = try JSONDecoder().decode([Range<Double>].self, from: Data(video.spans))
      let count = marks.applied(to: spans.map { Highlight(span: $0, score: 0, reasons: []) }).count
      try connection.run("UPDATE item SET highlights = \(count) WHERE id = \(video.id)")
    }
  }

  /// Removes the items that no file holds any more.
  /// - Parameter items: The items to check. With nil, it checks all orphans, which is right only at the end of a scan.
  /// - Parameter time: Until when their results are kept, in seconds since 1970.
  package func removeOrphans(among items: [ItemID]? = nil, keepingResultsUntil time: Int) throws {
    let candidates: SQL = items.map { "\(list: $0)" } ?? "orphan"
    // The copy that an item has lost may be the one that dated it.
    let held: [ItemID] = try connection.values("SELECT DISTINCT item FROM file WHERE item IN \(sql: candidates)")
    for item in held {
      try DateIndex(connection).choose(for: item)
      try DiscardIndex(connection).update(item)
    }
    let orphans = try assets(
      where: "id IN \(sql: candidates) AND NOT EXISTS (SELECT 1 FROM file WHERE file.item = item.id)")
    for asset in orphans {
      try connection.run(
        """
        INSERT OR IGNORE INTO vanished SELECT \(asset.id), \(time), intake, added_on FROM item
        WHERE id = \(asset.item)
        """
      )
      try connection.run("DELETE FROM item WHERE id = \(asset.item)")
    }
    if !orphans.isEmpty { try PairIndex(connection).unfile(orphans.map(\.item)) }
    try PlaceIndex(connection).removeUnused()
    try connection.run("DELETE FROM orphan WHERE item IN \(sql: candidates)")
  }

  package func count(of kind: Item.Kind) throws -> Int {
    try connection.count("SELECT sum(items) FROM day WHERE kind = \(kind)")
  }

  /// Measures the library. A file that has not been read yet counts as the kind that its name suggests.
  package func amount() throws -> LibraryAmount {
    let unread: SQL = "file INDEXED BY file_pending WHERE pending AND item IS NULL"
    let unreadBytes = try connection.count("SELECT sum(size) FROM \(sql: unread) AND role = \(Pairing.Role.video)")
    let videos: SQL = "FROM item WHERE kind = \(Item.Kind.video)"
    let size: SQL = "(SELECT max(size) FROM file WHERE file.item = item.id)"
    return LibraryAmount(
      photos: try count(of: .photo)
        + connection.count("SELECT count(*) FROM \(sql: unread) AND role <> \(Pairing.Role.video)"),
      videos: try count(of: .video), videoSeconds: try connection.value("SELECT total(duration) \(sql: videos)") ?? 0,
      videoBytes: try connection.count("SELECT sum(\(sql: size)) \(sql: videos)") + unreadBytes,
      unreadVideoBytes: unreadBytes)
  }

  package func summary() throws -> Summary {
    var summary = Summary()
    summary.photos = try count(of: .photo)
    summary.videos = try count(of: .video)
    summary.faces = try connection.count("SELECT sum(faces) FROM headcount")
    summary.people = try connection.count("SELECT sum(people) FROM headcount")
    summary.strangers = try connection.count("SELECT sum(strangers) FROM headcount")
    summary.offline = try connection.count(
      """
      SELECT count(DISTINCT item.id) FROM file CROSS JOIN item ON item.id = file.item
      WHERE file.offline AND NOT \(sql: Self.isOnline)
      """)
    summary.failed = try failures().sorted(on: \.path)
    return summary
  }

  private func failures() throws -> [FailedFile] {
    let onlineFiles: SQL = "file CROSS JOIN directory ON directory.id = file.directory WHERE NOT file.offline"
    let files = try connection.rows(
      """
      SELECT path, name, file.failure AS reason FROM \(sql: onlineFiles) AND file.failure IS NOT NULL
      UNION SELECT path, complaint_about, file.complaint FROM \(sql: onlineFiles) AND file.complaint IS NOT NULL
      UNION SELECT path, \(BytePath(IgnoreRules.fileName)), complaint FROM directory WHERE complaint IS NOT NULL
      UNION SELECT path, list, reason FROM list_complaint JOIN directory ON id = directory WHERE NOT offline
      UNION SELECT path, name, analysis || ': ' || state.failure FROM analysis_state state
        CROSS JOIN item ON item.id = state.item \(sql: Self.oneFile) WHERE state.failure IS NOT NULL
      """
    ) { row in
      // A source that lies in another folder is given by its whole path.
      let name: BytePath = try row["name"]
      return try FailedFile(path: name.isAbsolute ? name : row.filePath(), reason: row["reason"])
    }
    let directories = try connection.rows("SELECT path, failure FROM directory WHERE failure IS NOT NULL") {
      try FailedFile(path: $0["path"], reason: $0["failure"])
    }
    return files.unique + directories
  }

  private func assets(where condition: SQL) throws -> [Asset] {
    try connection.rows("SELECT \(sql: Self.assetColumns) FROM item WHERE \(sql: condition)") { try $0.asset() }
  }
}

/// The size of the library, from which the time for a full analysis is estimated.
package struct LibraryAmount: Sendable {
  package let photos: Int
  /// This count and `videoSeconds` cover only the videos that have been read.
  package let videos: Int
  package let videoSeconds: Double
  package let videoBytes: Int
  package let unreadVideoBytes: Int
}
