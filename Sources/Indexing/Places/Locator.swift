import Catalog
import Foundation
import Metadata
import Platform

/// Gives the files that were read their place names, and then their time zones. The catalog notes what is left to do.
actor Locator {
  private static let batchSize = 2000

  private let catalog: Catalog
  private let files: GeoNamesFiles
  private let home: TimeZone
  /// The gazetteer, which is loaded when the first position needs a name.
  private var gazetteer: Gazetteer?

  init(catalog: Catalog, files: GeoNamesFiles, home: TimeZone) {
    self.catalog = catalog
    self.files = files
    self.home = home
  }

  func run() async throws {
    while case let positions = try await catalog.read({ try $0.places.unnamedPositions(limit: Self.batchSize) }),
      !positions.isEmpty, let gazetteer = try await loadedGazetteer()
    {
      try Task.checkCancellation()
      let matches = try await WorkerPool.files.run { positions.map { ($0.file, gazetteer.match($0.coordinate)) } }
      try await catalog.write { try $0.places.name(matches) }
    }
    guard try await catalog.read({ try $0.times.hasUnsettled() }) else { return }
    try await catalog.write { [home] in try ZoneFinder(times: $0.times, home: home).settleAll() }
  }

  /// Returns nil if GeoNames is not installed. The positions then stay unnamed, and `doctor` and Places say why.
  private func loadedGazetteer() async throws -> Gazetteer? {
    if gazetteer == nil {
      gazetteer = try await WorkerPool.files.run { [files] in files.obstacle == nil ? try files.load() : nil }
    }
    return gazetteer
  }
}
