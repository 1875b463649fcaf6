import Basics
import Database
import Foundation
import MediaAnalysis
import Platform

/// The open parts of one library, which the types that scan, correct, search and wipe share.
struct Stores: Sendable {
  let directory: DataDirectory
  let configuration: AnalyzerConfiguration
  let timeZone: TimeZone
  /// The program and arguments that decode one more argument, in a process whose crash does no harm.
  let decodeCommand: [BytePath]?
  let names: Store
  let catalog: Store
  let thumbnails: Store
  let faces: FaceGroupAnalyzer
  let videos: VideoAnalyzer

  init(directory: DataDirectory, configuration: AnalyzerConfiguration, timeZone: TimeZone, decodeCommand: [BytePath]?) {
    self.decodeCommand = decodeCommand
    (self.directory, self.configuration, self.timeZone) = (directory, configuration, timeZone)
    names = Store(path: directory.names, schema: DecisionSchema.schema)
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

  /// Holds the editing lock, with the catalog's copy of the decisions up to date.
  func editingNames<Value>(isolation: isolated (any Actor)? = #isolation, _ body: () async throws -> Value) async throws
    -> Value
  {
    try await directory.prepare()
    return try await directory.whileEditing {
      try await DecisionMirror(stores: self).catchUp()
      return try await body()
    }
  }

  /// Inside `editingNames`: changes the names, and then the catalog for the contents that `body` says it touched.
  @discardableResult
  func changeNames<Value: Sendable>(_ body: @escaping @Sendable (Connection) throws -> (Value, Set<String>))
    async throws -> Value
  {
    let (value, contents) = try await names.write { connection in
      try connection.run("UPDATE state SET revision = \(ShortID.random())")
      return try body(connection)
    }
    try await DecisionMirror(stores: self).copy(contents: contents)
    return value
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
