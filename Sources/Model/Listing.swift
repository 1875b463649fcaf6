import Basics

/// Which items to list, and how they are divided.
package struct Listing: Hashable, Sendable {
  package struct Section: Hashable, Sendable {
    package enum Key: Hashable, Sendable {
      /// A month or a day. It is less exact for items whose date is, and its digits are 0 for those without one.
      case period(LocalTime)
      case folder(BytePath)
      /// The only section of a listing that has the best first.
      case bestFirst
      /// The sure or the doubtful matches of a listing by match. They begin at this index of its order.
      case matches(areDoubtful: Bool, order: Ranking, start: Int)
    }

    package let key: Key
    package var count: Int
    /// The key's period, if it has one. It is stored because Swift 6.3's optimizer crashes on the computed property.
    package let period: LocalTime?

    package init(_ key: Key, count: Int) {
      self.key = key
      self.count = count
      period = if case .period(let period) = key { period } else { nil }
    }
  }

  /// A part of a listing. It is given by its offset in a section, so that reaching it costs the same anywhere in the
  /// listing.
  package struct Stretch: Hashable, Sendable {
    package var section: Section.Key
    package var offset: Int
    /// The indices of the part in the whole listing.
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
  /// Whether to sort by folder and name. Otherwise items are sorted by date, with the newest first.
  package var isByFolder = false
  /// Whether a listing by date has a section for each day, and not for each month.
  package var isByDay = false
  /// The results of the query's searches by description. Until they are set, a description matches nothing.
  package var matches: SceneMatches?
  /// Whether the best match comes first, if the query ranks pictures.
  package var prefersMatch = true

  /// Whether to list only the best matching item of each stack. Folders, albums and picks always list every file.
  package var isStacked = false
  /// Whether to leave out discards, unless the query asks for them. A stack is left out if its best item is.
  package var leavesOutDiscarded = false
  package var purpose = Purpose.browsing
  /// Whether the items are to be handed over. A `not` that matches one copy of a picture then also leaves out the other
  /// copies, even when single files are listed. And print counts only under `text:` or a `not`, so that the photos of
  /// Rome do not take a ticket to Rome along.
  package var isForExport = false
  package var isBestFirst = false
  /// The best-first order as it was last computed. If this is nil, the order is computed again for each page.
  package var ranking: Ranking?

  package var isByMatch: Bool { !isBestFirst && prefersMatch && matches?.hasRanking == true }

  package var precision: LocalTime.Precision { isByDay ? .day : .month }

  package init(kind: Item.Kind? = nil, matching query: Query? = nil) {
    self.kind = kind
    self.query = query
  }
}
