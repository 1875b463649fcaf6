import Database
import Foundation
import MediaAnalysis
import Platform

/// The open parts of one library, which the types that scan, correct, search and wipe share.
struct Stores: Sendable {
  let directory: DataDirectory
  let configuration: AnalyzerConfiguration
  let timeZone: TimeZone
  let names: Store
  let catalog: Store
  let thumbnails: Store
  let faces: FaceGroupAnalyzer
  let videos: VideoAnalyzer

  init(directory: DataDirectory, configuration: AnalyzerConfiguration, timeZone: TimeZone) {
    (self.directory, self.configuration, self.timeZone) = (directory, configuration, timeZone)
    names = Store(path: directory.names, schema: NamesSchema.schema)
    catalog = Store(path: directory.catalog, schema: CatalogSchema.schema, discardsDamage: true)
    thumbnails = Store(path: directory.thumbnails, schema: CatalogSchema.thumbnails, discardsDamage: true)
    faces = FaceGroupAnalyzer(directory: directory.analysis, configuration: configuration, discardsDamage: true)
    videos = VideoAnalyzer(directory: directory.analysis, configuration: configuration, sharingModelsWith: faces)
  }

  func close() async {
    for store in [names, catalog, thumbnails] { await store.close() }
    await faces.close()
    await videos.close()
  }

  /// Changes the catalog, and brings its table of people up to date in the same transaction.
  @discardableResult
  func changeCatalog<Value: Sendable>(_ body: @escaping @Sendable (Connection) throws -> Value) async throws -> Value {
    try await catalog.write { connection in
      let value = try body(connection)
      try PeopleIndex(connection).refresh()
      return value
    }
  }
}
