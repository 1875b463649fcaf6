import Analyses
import Catalog
import Decisions
import Metadata
import Model

/// Turns other programs' tags into names, once the faces of their photos are known.
struct TagImport {
  private static let batchSize = 1000

  let stores: Stores

  func run() async throws {
    while try await stores.catalog.read({ try !$0.files.tagged(once: FaceAnalysis.id, limit: 1).isEmpty }) {
      try Task.checkCancellation()
      try await stores.mirror.editing { lock in
        let batch = try await stores.catalog.read(Self.nextBatch)
        try await stores.mirror.change(holding: lock) { editor in
          for entry in batch { try editor.applyTags(of: entry.photo) }
        }
        try await stores.catalog.write { try $0.files.clearTags(of: batch.map(\.file)) }
      }
    }
  }

  @Sendable private static func nextBatch(_ tables: CatalogTables) throws -> [(file: FileID, photo: TaggedPhoto)] {
    try tables.files.tagged(once: FaceAnalysis.id, limit: batchSize).map { file, asset, sets in
      let faces = try tables.faces.faces(inPhoto: asset.item)
      let isOnlyCopy = try tables.files.count(holding: asset.content) == 1

      return (file, TaggedPhoto(asset, faces: faces, sets: sets, hasNoOtherTags: isOnlyCopy))
    }
  }
}
