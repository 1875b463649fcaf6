import Basics
import Database
import Decisions
import Metadata
import Model

/// The owner of `text.sqlite`: what was read in each photo. A photo without print has an empty text.
package final class TextStore: Sendable {
  private static let schema = Schema(
    identifier: 0x4C6B_5478,
    present: """
      -- The languages that every photo has been read in.
      CREATE TABLE language (name TEXT PRIMARY KEY) WITHOUT ROWID;
      CREATE TABLE reading (asset TEXT PRIMARY KEY, content TEXT NOT NULL, text TEXT NOT NULL, boxes BLOB NOT NULL);
      """)

  private let store: Store

  init(directory: DataDirectory) {
    store = Store(path: directory.analysis / "text.sqlite", schema: Self.schema, discardsDamage: true)
  }

  package var file: StoreFile { StoreFile(store) }

  /// Returns those of the languages that some stored photo was not read in.
  package func languagesNotRead(among languages: [String]) async throws -> [String] {
    try await store.read { connection in
      guard try connection.exists("SELECT 1 FROM reading") else { return [] }
      let read: [String] = try connection.values("SELECT name FROM language")
      return languages.filter { !read.contains($0) }
    }
  }

  /// Notes the languages that photos are read in from now on.
  func note(languages: [String]) async throws {
    try await store.write { connection in
      try connection.run("DELETE FROM language WHERE name NOT IN \(list: languages)")
      guard try !connection.exists("SELECT 1 FROM reading") else { return }
      for language in languages { try connection.run("INSERT OR IGNORE INTO language VALUES (\(language))") }
    }
  }

  package func save(_ text: PrintedText, of asset: Asset) async throws {
    try await store.write {
      try $0.run(
        "INSERT OR REPLACE INTO reading VALUES (\(asset.id), \(asset.content), \(text.plain), \(text.storedBoxes))")
    }
  }

  func texts(of assets: [AssetID]) async throws -> [AssetID: PrintedText] {
    let rows: [(AssetID, PrintedText)] = try await store.read {
      try $0.rows("SELECT asset, text, boxes FROM reading WHERE asset IN \(list: assets)") {
        try ($0["asset"], PrintedText(plain: $0["text"], storedBoxes: $0["boxes"]))
      }
    }
    return Dictionary(uniqueKeysWithValues: rows)
  }

  /// Takes the names out of every text, and leaves nothing of them in the file.
  package func remove(_ names: ForgottenNames) async throws {
    guard try await file.exists() else { return }
    try await store.write { connection in
      var changed: [(asset: AssetID, text: String)] = []
      try connection.each("SELECT asset, content, text FROM reading WHERE text <> ''") { row in
        let before = PrintedText(plain: try row["text"])
        let after = names.removed(from: before, in: try row["content"])
        if after != before { changed.append((try row["asset"], after.plain)) }
      }
      for (asset, text) in changed { try connection.run("UPDATE reading SET text = \(text) WHERE asset = \(asset)") }
    }
    try await file.compact()
  }

  func allAssets() async throws -> [AssetID] { try await store.read { try $0.values("SELECT asset FROM reading") } }

  func remove(_ assets: [AssetID]) async throws {
    try await store.write { try $0.run("DELETE FROM reading WHERE asset IN \(list: assets)") }
  }
}
