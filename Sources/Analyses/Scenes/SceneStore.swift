import Basics
import Database
import Decisions
import MediaAnalysis
import Metadata
import Platform

/// The owner of `scenes.sqlite`: a vector for each photo and for each chosen moment of a video.
///
/// Vectors are stored as bytes, and streamed from SQLite for each search. BLAS and faiss are faster only once all
/// vectors are in memory. For half a million that is 1.5 GB or 0.4 GB, which a single `find` would first have to load.
package final class SceneStore: Sendable {
  package struct Moment: Sendable {
    /// The time in the video, in seconds, or nil for a photo.
    package let time: Double?
    package let vector: SceneVector
    /// A hash of the pixels that the vector was made from. Vectors from before format 12 have none.
    var digest: Int?
  }

  static let schema = Schema(
    identifier: 0x4C6B_5363,
    present: """
      -- The one model that all vectors are from. `checked` is the stamp of its files when they were verified.
      CREATE TABLE model (name TEXT NOT NULL, checked TEXT NOT NULL);
      CREATE TABLE phrase (text TEXT PRIMARY KEY, vector BLOB NOT NULL);
      CREATE TABLE moment (
        key INTEGER PRIMARY KEY AUTOINCREMENT, asset TEXT NOT NULL, time REAL, vector BLOB NOT NULL, digest INTEGER
      );
      CREATE INDEX moment_by_asset ON moment (asset);
      CREATE INDEX moment_by_digest ON moment (digest) WHERE digest IS NOT NULL;

      -- The latest searches, as `SceneSearchStore` keeps them. One that has seen a removed moment starts again.
      CREATE TABLE search (
        used INTEGER PRIMARY KEY, digest TEXT NOT NULL UNIQUE, vector BLOB NOT NULL, last_key INTEGER NOT NULL,
        compared INTEGER NOT NULL, assets TEXT NOT NULL, times BLOB NOT NULL, scores BLOB NOT NULL
      );
      CREATE TRIGGER moment_removed AFTER DELETE ON moment BEGIN
        UPDATE search SET last_key = 0, compared = 0, assets = '', times = x'', scores = x'' WHERE last_key >= old.key;
      END;
      """,
    migrations: [
      Migration(
        toFormat: 12,
        """
        ALTER TABLE moment ADD COLUMN digest INTEGER;
        CREATE INDEX moment_by_digest ON moment (digest) WHERE digest IS NOT NULL;
        CREATE TABLE search (
          used INTEGER PRIMARY KEY, digest TEXT NOT NULL UNIQUE, vector BLOB NOT NULL, last_key INTEGER NOT NULL,
          compared INTEGER NOT NULL, assets TEXT NOT NULL, times BLOB NOT NULL, scores BLOB NOT NULL
        );
        CREATE TRIGGER moment_removed AFTER DELETE ON moment BEGIN
          UPDATE search SET last_key = 0, compared = 0, assets = '', times = x'', scores = x'' WHERE last_key >= old.key;
        END;
        """)
    ])

  let store: Store
  private let model: String

  init(directory: DataDirectory, model: String) {
    store = Store(path: directory.analysis / "scenes.sqlite", schema: Self.schema, discardsDamage: true)
    self.model = model
  }

  package var file: StoreFile { StoreFile(store) }

  /// The condition that the stored vectors are from this model. Another model's vectors are treated as missing.
  var isOurs: SQL { "EXISTS (SELECT 1 FROM model WHERE name = \(model))" }

  package func checkedFiles() async throws -> String? {
    try await store.read { [model] in try $0.value("SELECT checked FROM model WHERE name = \(model)") }
  }

  /// Records the stamp of the verified model files. It also removes anything that another model has stored.
  package func setCheckedFiles(_ stamp: String) async throws {
    try await store.write { [self] connection in
      try claim(connection)
      try connection.run("UPDATE model SET checked = \(stamp)")
    }
  }

  package func lexicon() async throws -> Lexicon? {
    let phrases: [(String, SceneVector)] = try await store.read { [isOurs] in
      try $0.rows("SELECT text, vector FROM phrase WHERE \(sql: isOurs)") { try ($0["text"], $0.vector()) }
    }
    return Lexicon(Dictionary(uniqueKeysWithValues: phrases))
  }

  func save(phrases: [String: SceneVector]) async throws {
    try await store.write { [self] connection in
      try claim(connection)
      for (text, vector) in phrases {
        try connection.run("INSERT OR REPLACE INTO phrase VALUES (\(text), \(vector.stored))")
      }
    }
  }

  package func save(_ moments: [Moment], of asset: AssetID) async throws {
    try await store.write { [self] connection in
      try claim(connection)
      try connection.run("DELETE FROM moment WHERE asset = \(asset)")
      for moment in moments {
        try connection.run(
          """
          INSERT INTO moment (asset, time, vector, digest)
          VALUES (\(asset), \(moment.time), \(moment.vector.stored), \(moment.digest))
          """)
      }
    }
  }

  /// Returns the vector of these very pixels, if any asset has it. It blocks.
  func vector(withDigest digest: Int) throws -> SceneVector? {
    try store.readNow {
      try $0.rows("SELECT vector FROM moment WHERE digest = \(digest) AND \(sql: isOurs) LIMIT 1") { try $0.vector() }
    }.first
  }

  /// Returns the vectors of a video's moments, by their time. It blocks.
  func vectors(ofVideo asset: AssetID) throws -> [Double: SceneVector] {
    let moments: [(Double, SceneVector)] = try store.readNow {
      try $0.rows("SELECT time, vector FROM moment WHERE asset = \(asset) AND \(sql: isOurs)") {
        try ($0["time"], $0.vector())
      }
    }
    return Dictionary(moments) { first, _ in first }
  }

  /// Returns an asset's moments in order of time.
  package func moments(of asset: AssetID) async throws -> [Moment] {
    try await store.read { [isOurs] in
      try $0.rows("SELECT time, vector FROM moment WHERE asset = \(asset) AND \(sql: isOurs) ORDER BY key") {
        try Moment(time: $0["time"], vector: $0.vector())
      }
    }
  }

  package func assetCount() async throws -> Int {
    try await store.read { [isOurs] in try $0.count("SELECT count(DISTINCT asset) FROM moment WHERE \(sql: isOurs)") }
  }

  package func allAssets() async throws -> [AssetID] {
    try await store.read { try $0.values("SELECT DISTINCT asset FROM moment") }
  }

  func stored(among assets: [AssetID]) async throws -> [AssetID] {
    try await store.read { [isOurs] in
      try $0.values("SELECT DISTINCT asset FROM moment WHERE asset IN \(list: assets) AND \(sql: isOurs)")
    }
  }

  package func remove(_ assets: [AssetID]) async throws {
    try await store.write { try $0.run("DELETE FROM moment WHERE asset IN \(list: assets)") }
  }

  private func claim(_ connection: Connection) throws {
    guard try connection.count("SELECT \(sql: isOurs)") == 0 else { return }
    try connection.script("DELETE FROM model; DELETE FROM phrase; DELETE FROM search; DELETE FROM moment")
    try connection.run("INSERT INTO model VALUES (\(model), '')")
  }
}

extension Row {
  fileprivate func vector() throws -> SceneVector { SceneVector(stored: try column("vector").bytes) }
}
