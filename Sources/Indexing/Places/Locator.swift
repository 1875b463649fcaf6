import Catalog
import Foundation
import Metadata
import Platform

/// Gives the files that were read their place names, and then their time zones and their trips. The catalog notes
/// what is left to do.
actor Locator {
  private static let batchSize = 2000

  private let catalog: Catalog
  private let home: TimeZone

  /// How many files this scan has read, and how many it had read when it last found the zones.
  private var readCount = 0
  private var settledCount = 0

  init(catalog: Catalog, home: TimeZone) {
    self.catalog = catalog
    self.home = home
  }

  /// Runs after a batch of files. New files may change any trip, and the zones of all the files of their days, so
  /// those are found only whenever the number of files has doubled. The work then grows no faster than the library.
  func run(afterReading count: Int) async throws {
    readCount += count
    try await namePositions()
    if readCount >= 2 * settledCount { try await settle() }
  }

  func run() async throws {
    try await namePositions()
    try await settle()
  }

  private func namePositions() async throws {
    while case let positions = try await catalog.read({ try $0.places.unnamedPositions(limit: Self.batchSize) }),
      !positions.isEmpty
    {
      try Task.checkCancellation()
      let matches = try await WorkerPool.files.run {
        positions.map { ($0.file, Gazetteer.builtIn.match($0.coordinate, typedAs: $0.typed)) }
      }
      try await catalog.write { try $0.places.name(matches) }
    }
  }

  private func settle() async throws {
    settledCount = readCount
    guard try await catalog.read({ try $0.times.hasUnsettled() || $0.travels.isWaiting() }) else { return }
    try await catalog.write { [home] in
      var finder = ZoneFinder(times: $0.times, home: home)
      try finder.settleAll()
      try $0.travels.setReading(false)
    }
  }
}
