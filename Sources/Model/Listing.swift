import Basics

/// Which items to list, and how they are divided.
package struct Listing: Hashable, Sendable {
  package struct Section: Hashable, Sendable {
    package enum Key: Hashable, Sendable {
      /// As the digits YYYYMM; 0 for items without a date.
      case month(Int)
      case folder(BytePath)
      /// The only section of a listing that is ranked, or in order of match.
      case bestFirst
    }

    package var key: Key
    package var count: Int

    package init(_ key: Key, count: Int) {
      self.key = key
      self.count = count
    }
  }

  /// A stretch of a listing, given from the start of a section so that reaching it costs the same anywhere.
  package struct Stretch: Hashable, Sendable {
    package var section: Section.Key
    package var offset: Int
    /// Its place in the whole listing.
    package var range: Range<Int>

    package init?(_ range: Range<Int>, of sections: [Section]) {
      var offset = range.lowerBound
      for section in sections {
        if offset < section.count {
          self.section = section.key
          self.offset = offset
          self.range = range
          return
        }
        offset -= section.count
      }
      return nil
    }
  }

  package var kind: Item.Kind?
  package var query: Query?
  /// By folder and name, or else by month with the newest first.
  package var isByFolder = false
  /// Until they are there, a description matches nothing.
  package var matches: SceneMatches?
  /// Whether the best match comes first, where the query ranks pictures.
  package var prefersMatch = true

  /// Whether only the best match of each stack is listed. Folders, albums and picks always list every file.
  package var isStacked = false
  /// Unless the query asks for them. A stack goes with its best.
  package var leavesOutDiscarded = false
  /// Whether a `not` that one copy of a picture matches leaves out the others too, also where files are listed.
  package var excludesEveryCopy = false
  package var isBestFirst = false
  /// The order of the best first, as it was when it was last made. Without one, it is made anew for each page.
  package var ranking: Ranking?

  package var isByMatch: Bool { !isBestFirst && prefersMatch && matches?.hasRanking == true }

  package init(kind: Item.Kind? = nil) { self.kind = kind }
}
