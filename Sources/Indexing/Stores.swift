import Basics
import Catalog
import Decisions
import Foundation

/// The data directory of one library, with the two stores that nearly all work on it needs.
package struct Stores: Sendable {
  package let directory: DataDirectory
  package let decisions: DecisionStore
  package let catalog: Catalog

  /// Creates the stores without touching any file.
  package init(directory: DataDirectory, timeZone: TimeZone, now: @escaping @Sendable () -> Date = { .now }) {
    self.directory = directory
    decisions = DecisionStore(directory: directory, timeZone: timeZone)
    catalog = Catalog(directory: directory) {
      let time = now()
      return CalendarDay(
        number: (Int(time.timeIntervalSince1970) + timeZone.secondsFromGMT(for: time)) / Seconds.perDay)
    }
  }

  /// Every change to the decisions goes through this, so that the catalog shows it.
  package var mirror: DecisionMirror { DecisionMirror(self) }
}
