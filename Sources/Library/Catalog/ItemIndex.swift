import Basics
import Database
import MediaAnalysis
import Model

/// An item as the analyzer and the names know it.
struct Asset: Sendable {
  let item: Int
  let content: String
  let orientation: Orientation

  /// The same pixels turned another way are searched for faces anew.
  var id: String { "\(content)-\(orientation.rawValue)" }

  func file(at path: BytePath) -> MediaFile { MediaFile(id: id, path: path.bytes, version: content) }
}

/// The catalog's items and their files.
struct ItemIndex {
  /// Of `item`, `file` and `directory`, as `read` takes them.
  static let columns: SQL = """
    item.id, item.kind, directory.path, file.name, item.width, item.height, item.taken, item.camera, file.size,
    directory.offline, item.duration, item.highlights
    """

  /// Joins each `item` with one of its files, an online one if there is any.
  static let oneFile: SQL = """
    CROSS JOIN file ON file.id = (
      SELECT copy.id FROM file copy JOIN directory place ON place.id = copy.directory WHERE copy.item = item.id
      ORDER BY place.offline, place.path, copy.name LIMIT 1)
    CROSS JOIN directory ON directory.id = file.directory
    """

  /// Joins each `item` with every copy. Offline copies are left out where there is an online one.
  static let everyFile: SQL = """
    CROSS JOIN file ON file.item = item.id
    CROSS JOIN directory ON directory.id = file.directory AND NOT (directory.offline AND \(sql: isOnline))
    """

  static let isOnline: SQL = """
    EXISTS (SELECT 1 FROM file copy JOIN directory place ON place.id = copy.directory
      WHERE copy.item = item.id AND NOT place.offline)
    """

  let connection: Connection

  init(_ connection: Connection) { self.connection = connection }

  static func read(_ row: inout Row) -> Item {
    var item = Item(
      id: row.next(), kind: Item.Kind(rawValue: row.next()) ?? .photo,
      path: row.next(BytePath.self) / row.next(BytePath.self),
      size: PixelSize(width: row.next(), height: row.next()), taken: row.next())
    if item.taken?.digits == 0 { item.taken = nil }
    (item.camera, item.fileSize, item.isOffline) = (row.next(), row.next(), row.next())
    (item.duration, item.highlightCount) = (row.next(), row.next())
    return item
  }

  static func readAsset(_ row: inout Row) -> Asset {
    Asset(item: row.next(), content: row.next(), orientation: Orientation(rawValue: row.next()) ?? .upright)
  }

  func entries(where condition: SQL, limit: Int = -1) throws -> [(asset: Asset, item: Item)] {
    try connection.rows(
      """
      SELECT item.id, content, orientation, \(sql: Self.columns) FROM item \(sql: Self.oneFile)
      WHERE \(sql: condition) ORDER BY item.id LIMIT \(limit)
      """
    ) { (Self.readAsset(&$0), Self.read(&$0)) }
  }

  func entry(_ id: Int) throws -> (asset: Asset, item: Item) {
    guard let entry = try entries(where: "item.id = \(id)").first else {
      throw Problem("it is no longer in the library")
    }
    return entry
  }

  func assets(where condition: SQL) throws -> [Asset] {
    try connection.rows("SELECT id, content, orientation FROM item WHERE \(sql: condition)", Self.readAsset)
  }

  func summary() throws -> Summary {
    var summary = Summary()
    summary.photos = try connection.count("SELECT sum(items) FROM month WHERE kind = 'photo'")
    summary.videos = try connection.count("SELECT sum(items) FROM month WHERE kind = 'video'")
    summary.faces = try connection.count("SELECT sum(faces) FROM headcount")
    summary.people = try connection.count("SELECT sum(people) FROM headcount")
    summary.offline = try connection.count(
      """
      SELECT count(DISTINCT item.id) FROM directory CROSS JOIN file ON file.directory = directory.id
      CROSS JOIN item ON item.id = file.item WHERE directory.offline AND NOT \(sql: Self.isOnline)
      """)
    let files = try connection.rows(
      """
      SELECT path, name, file.failure FROM file CROSS JOIN directory ON directory.id = file.directory
      WHERE file.failure IS NOT NULL AND NOT offline
      """
    ) { FailedFile(path: $0.next(BytePath.self) / $0.next(BytePath.self), reason: $0.next()) }
    let directories = try connection.rows("SELECT path, failure FROM directory WHERE failure IS NOT NULL") {
      FailedFile(path: $0.next(), reason: $0.next())
    }
    let typed = try connection.rows(
      """
      SELECT path, complaint_about, file.complaint FROM file CROSS JOIN directory ON directory.id = file.directory
      WHERE file.complaint IS NOT NULL AND NOT offline
      UNION SELECT path, \(BytePath(IgnoreRules.fileName)), complaint FROM directory WHERE complaint IS NOT NULL
      """
    ) { FailedFile(path: $0.next(BytePath.self) / $0.next(BytePath.self), reason: $0.next()) }
    summary.failed = (files + directories + typed).sorted(on: \.path)
    return summary
  }

  func folder(_ path: BytePath) throws -> Folder {
    Folder(
      path: path,
      files: try connection.count(
        "SELECT count(item) FROM directory CROSS JOIN file ON file.directory = directory.id WHERE \(sql: .within(path))"
      ),
      isOffline: try connection.count("SELECT offline FROM directory WHERE path = \(path)") != 0)
  }
}

extension SQL {
  /// Whether `directory.path` is `folder` or below it, in a form that uses the index.
  static func within(_ folder: BytePath) -> SQL {
    let below = (folder / "").bytes
    return
      "(path = \(folder) OR (path >= \(below) AND path < \(below.dropLast() + [UInt8(ascii: "/") + 1] as [UInt8])))"
  }
}
