import Foundation

/// The data directory of one library, with the two stores that nearly all work on it needs.
struct Stores: Sendable {
  let directory: DataDirectory
  let decisions: DecisionStore
  let catalog: Catalog

  /// Touches no file.
  init(directory: DataDirectory, timeZone: TimeZone) {
    self.directory = directory
    decisions = DecisionStore(directory: directory, timeZone: timeZone)
    catalog = Catalog(directory: directory)
  }

  /// Every change to the decisions goes through this, so that the catalog shows it.
  var mirror: DecisionMirror { DecisionMirror(self) }
}
