import Database
import MediaAnalysis

/// Removes the items that no file holds any more, with their analysis. Decisions about them stay, in case they return.
struct OrphanCleanup {
  let stores: Stores

  func run() async throws {
    let (isClean, orphans) = try await stores.catalog.read {
      (
        try $0.count("SELECT NOT EXISTS (SELECT 1 FROM orphan)") != 0,
        try ItemIndex($0).assets(where: "id IN orphan AND NOT EXISTS (SELECT 1 FROM file WHERE file.item = item.id)")
      )
    }
    if !isClean {
      try await stores.changeCatalog { connection in
        for asset in orphans { try connection.run("DELETE FROM item WHERE id = \(asset.item)") }
        try connection.run("DELETE FROM orphan")
      }
      try await discard(orphans.map(\.id))
    }
    try await discardStrays()
  }

  /// Assets that the catalog has lost track of, after a crash or because it was rebuilt.
  private func discardStrays() async throws {
    let (items, isWhole) = try await stores.catalog.read {
      (
        try $0.count("SELECT sum(items) - (SELECT count(*) FROM item WHERE NOT analyzed) FROM month"),
        try $0.count("SELECT NOT EXISTS (SELECT 1 FROM directory WHERE offline)") != 0
      )
    }
    // A stray may belong to a disk that is not there now.
    guard isWhole, try await stores.faces.assetCount() > items else { return }
    let known = Set(try await stores.catalog.read { try ItemIndex($0).assets(where: "1").map(\.id) })
    var strays: [String] = []
    for try await id in stores.faces.allAssetIDs where !known.contains(id.rawValue) { strays.append(id.rawValue) }
    try await discard(strays)
  }

  private func discard(_ ids: [String]) async throws {
    guard !ids.isEmpty else { return }
    try await ThumbnailStore(stores: stores).remove(ids)
    try await stores.videos.deleteResults(of: ids)
    if try await stores.faces.storeIdentity() != nil { try await stores.faces.deleteAssets(ids.map { .init($0) }) }
  }
}
