import Basics
import Database
import Decisions
import Metadata

/// What is stored about a photo in order to find its copies and to rank it.
package struct Fingerprint: Sendable {
  package let sketch: Sketch?
  package let quality: PictureQuality

  package var facts: ItemFacts { .quality(quality, hasSketch: sketch != nil) }
}

/// The owner of `fingerprints.sqlite`.
package final class FingerprintStore: Sendable {
  private static let schema = Schema(
    identifier: 0x4C6B_4670,
    present: """
      CREATE TABLE fingerprint (
        asset TEXT PRIMARY KEY, sharpness REAL NOT NULL, exposure REAL NOT NULL, flatness REAL NOT NULL, sketch BLOB
      );
      """)

  private let store: Store

  init(directory: DataDirectory) {
    store = Store(path: directory.analysis / "fingerprints.sqlite", schema: Self.schema, discardsDamage: true)
  }

  package var file: StoreFile { StoreFile(store) }

  package func allAssets() async throws -> [AssetID] {
    try await store.read { try $0.values("SELECT asset FROM fingerprint") }
  }

  package func fingerprints(of assets: [AssetID]) async throws -> [AssetID: Fingerprint] {
    try await store.read { connection in
      var found: [AssetID: Fingerprint] = [:]
      try connection.each(
        "SELECT asset, sketch, sharpness, exposure, flatness FROM fingerprint WHERE asset IN \(list: assets)"
      ) { row in
        let quality = try PictureQuality(
          sharpness: row["sharpness"], exposure: row["exposure"], flatness: row["flatness"])
        let sketch = try row["sketch", as: [UInt8]?.self].flatMap(Sketch.init(bytes:))
        try found[row["asset"]] = Fingerprint(sketch: sketch, quality: quality)
      }
      return found
    }
  }

  package func save(_ fingerprint: Fingerprint, of asset: AssetID) async throws {
    let quality = fingerprint.quality
    try await store.write { connection in
      try connection.run(
        """
        INSERT OR REPLACE INTO fingerprint
        VALUES (\(asset), \(quality.sharpness), \(quality.exposure), \(quality.flatness), \(fingerprint.sketch?.bytes))
        """)
    }
  }

  package func remove(_ assets: [AssetID]) async throws {
    try await store.write { try $0.run("DELETE FROM fingerprint WHERE asset IN \(list: assets)") }
  }
}
