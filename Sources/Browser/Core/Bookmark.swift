import Basics

/// Where the user was, to come back to. It holds no name and no path.
package struct Bookmark: Codable, Equatable, Sendable {
  /// The place on one page.
  struct Mark: Codable, Equatable, Sendable {
    let scope: KeyScope
    var index = 0
    var person: String?
    var time = 0.0
    /// Whether the page was switched to its other view.
    var isSwitched = false
  }

  var tab: Tab
  /// Nil unless the user changed it.
  var tileHeight: Int?
  /// Each page was opened from the one before.
  var marks: [Mark]
}

extension BrowserState {
  package var bookmark: Bookmark {
    let marks = stack.map { $0.mark(context) }.prefix { $0 != nil }.compactMap { $0 }
    return Bookmark(tab: tab, tileHeight: chosenTileHeight, marks: pendingMarks.isEmpty ? marks : [])
  }

  package mutating func reopen(at bookmark: Bookmark) {
    (tab, pendingMarks) = (bookmark.tab, bookmark.marks)
    chosenTileHeight = bookmark.tileHeight.map { $0.clamped(to: Preferences.tileHeights) }
    context.tileHeight = chosenTileHeight ?? context.tileHeight
  }

  /// Goes as far toward the bookmark as what is loaded allows.
  mutating func approachBookmark() -> [Intent] {
    guard let mark = pendingMarks.first else { return [] }
    guard mark.scope == page.scope else {
      pendingMarks = []
      return []
    }
    guard page.go(to: mark, context) else { return [] }
    pendingMarks.removeFirst()
    return pendingMarks.isEmpty ? [] : page.perform(.open, context) ?? []
  }
}
