import Basics
import Database
import Foundation
import Metadata
import Model

/// The values that several of the catalog's queries read, each with the columns that it is read from.
extension Row {
  /// Reads `path`, which is a directory's, and `name`, which is a file's in that directory.
  func filePath() throws -> BytePath { try self["path", as: BytePath.self] / self["name", as: BytePath.self] }

  /// Reads `item_width` and `item_height`. The plain names are those of a face's box.
  func pixelSize() throws -> PixelSize { try PixelSize(width: self["item_width"], height: self["item_height"]) }

  /// Reads `ItemIndex.assetColumns`.
  func asset() throws -> Asset {
    try Asset(item: self["item_id"], content: self["content"], kind: self["kind"], orientation: self["orientation"])
  }

  /// Reads `ItemIndex.columns`.
  func item() throws -> Item {
    var item = try Item(
      id: self["item_id"], kind: self["kind"], path: filePath(), size: pixelSize(), taken: self["taken"])
    if item.taken?.digits == 0 { item.taken = nil }
    item.turnedTo = try self["turned_to"]
    item.camera = try self["camera"]
    item.fileSize = try self["size"]
    item.isOffline = try self["offline"]
    item.duration = try self["duration"]
    item.highlightCount = try self["highlights"]
    item.rating = try self["stars"]
    item.pick = try self["pick"]
    item.visibility = try self["visibility"]
    item.isPlaceGuessed = try self["is_place_guessed"]
    item.attested = try self["attested"]
    if let size = try self["stack_size", as: Int?.self], size > 1 {
      item.stack = try StackMembership(
        best: self["stack"], kind: self["stack_kind"], size: size, rank: self["stack_rank"])
    }
    return item
  }

  /// Reads the same columns as `item()`, for a file that is listed by itself and does not stand for its copies.
  func singleCopy() throws -> Item {
    var item = try item()
    item.standsForAllCopies = false
    return item
  }

  /// Reads `PairIndex.shotColumns`.
  func shot() throws -> Shot {
    try Shot(
      camera: self["camera"], size: pixelSize(), taken: self["taken"], source: self["date_source"],
      millisecond: self["millisecond"], stem: self["stem"])
  }

  /// Reads `sharpness`, `exposure` and `flatness`. Returns nil for an item that was not measured.
  func quality() throws -> PictureQuality? {
    try self["sharpness", as: Double?.self].map {
      try PictureQuality(sharpness: $0, exposure: self["exposure"], flatness: self["flatness"])
    }
  }

  /// Reads `start` and `end`. Returns nil for a face in a photo.
  func stay() throws -> ClosedRange<Double>? {
    try self["start", as: Double?.self].map { try $0...max($0, self["end"]) }
  }

  /// Reads `latitude` and `longitude`.
  func coordinate() throws -> Coordinate? { try Coordinate(latitude: self["latitude"], longitude: self["longitude"]) }

  /// Reads `map_x` and `map_y`.
  func mapPoint() throws -> MapPoint? { try self["map_x", as: Int?.self].map { try MapPoint(x: $0, y: self["map_y"]) } }

  /// Reads `town`, `region` and `country`.
  func locality() throws -> Locality? {
    let locality = try Locality(town: self["town"], region: self["region"], country: self["country"])
    return locality.names.isEmpty ? nil : locality
  }

  /// Reads `title`, `caption` and `keywords`.
  func words() throws -> FileWords {
    var words = try FileWords(title: self["title"], caption: self["caption"])
    if let keywords = try self["keywords", as: [UInt8]?.self] {
      words.keywords = (try? JSONDecoder().decode([[String]].self, from: Data(keywords))) ?? []
    }
    return words
  }

  /// Reads what `group_concat` has joined. It gives NULL for no values.
  func list(_ name: StaticString, separator: Character) throws -> [String] {
    try self[name, as: String?.self]?.split(separator: separator).map(String.init) ?? []
  }

  /// Reads file names that are joined with slashes.
  func fileNames(_ name: StaticString) throws -> [BytePath] { try self[name, as: BytePath?.self]?.components ?? [] }
}
