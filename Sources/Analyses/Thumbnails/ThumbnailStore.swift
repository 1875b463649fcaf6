import Basics
import Database
import Decisions
import Metadata

/// The owner of `thumbnails.sqlite`: one small JPEG for each item, so that grids fill at once and offline disks can
/// still be browsed.
package final class ThumbnailStore: Sendable {
  package static let side = 384

  private static let schema = Schema(
    identifier: 0x4C6B_5468, present: "CREATE TABLE thumbnail (asset TEXT PRIMARY KEY, jpeg BLOB NOT NULL);")

  private let store: Store

  init(directory: DataDirectory) {
    store = Store(path: directory.cache / "thumbnails.sqlite", schema: Self.schema, discardsDamage: true)
  }

  package var file: StoreFile { StoreFile(store) }

  package func jpeg(for asset: AssetID) async throws -> [UInt8]? {
    try await store.read { try $0.value("SELECT jpeg FROM thumbnail WHERE asset = \(asset)") }
  }

  package func allAssets() async throws -> [AssetID] {
    try await store.read { try $0.values("SELECT asset FROM thumbnail") }
  }

  func stored(among assets: [AssetID]) async throws -> [AssetID] {
    try await store.read { try $0.values("SELECT asset FROM thumbnail WHERE asset IN \(list: assets)") }
  }

  package func save(_ jpeg: [UInt8], for asset: AssetID) async throws {
    try await store.write { try $0.run("INSERT OR REPLACE INTO thumbnail VALUES (\(asset), \(jpeg))") }
  }

  package func remove(_ assets: [AssetID]) async throws {
    try await store.write { try $0.run("DELETE FROM thumbnail WHERE asset IN \(list: assets)") }
  }
}
