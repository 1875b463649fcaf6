import Database
import Metadata

/// The assets whose results are kept although no item holds them. Times are seconds since 1970.
package struct VanishedIndex {
  private let connection: Connection

  init(_ connection: Connection) { self.connection = connection }

  /// Keeps the assets' results until this time. An asset that is already listed keeps its earlier time.
  package func keep(_ assets: some Sequence<AssetID>, until time: Int) throws {
    for asset in assets {
      try connection.run("INSERT OR IGNORE INTO vanished (asset, until) VALUES (\(asset), \(time))")
    }
  }

  package func expired(at time: Int) throws -> [AssetID] {
    try connection.values("SELECT asset FROM vanished WHERE until <= \(time)")
  }

  package func remove(_ assets: [AssetID]) throws {
    try connection.run("DELETE FROM vanished WHERE asset IN \(list: assets)")
  }
}
