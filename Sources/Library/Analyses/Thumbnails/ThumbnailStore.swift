import Database
import Platform

/// One small JPEG for each item, so that grids fill at once and offline disks can still be browsed.
struct ThumbnailStore {
  static let side = 384

  let stores: Stores

  func jpeg(for asset: Asset) async throws -> [UInt8]? {
    try await stores.thumbnails.read { try $0.value("SELECT jpeg FROM thumbnail WHERE asset = \(asset.id)") }
  }

  func store(_ jpeg: [UInt8], for asset: Asset) async throws {
    try await stores.thumbnails.write { try $0.run("INSERT OR REPLACE INTO thumbnail VALUES (\(asset.id), \(jpeg))") }
  }

  func remove(_ assetIDs: [String]) async throws {
    try await stores.thumbnails.write { connection in
      for id in assetIDs { try connection.run("DELETE FROM thumbnail WHERE asset = \(id)") }
    }
  }
}
