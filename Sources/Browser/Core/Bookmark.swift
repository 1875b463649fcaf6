import Basics
import Model

/// Where the user was, to come back to. It holds no name.
package struct Bookmark: Codable, Equatable, Sendable {
  /// The place on one page.
  struct Position: Codable, Equatable, Sendable {
    let scope: KeyScope
    var index = 0
    var person: PersonID?
    var time = 0.0
    /// Whether the page was switched to its other view.
    var isSwitched = false
  }

  var tab: Tab
  /// Nil unless the user changed it.
  var tileHeight: Int?
  /// The open pages, each of which was opened from the one before. Without them, the tab opens at its start.
  var positions: [Position]?
  var lastFolder: String?
}

extension BrowserState {
  package var bookmark: Bookmark {
    let positions = stack.map { $0.bookmarkPosition(context) }.prefix { $0 != nil }.compactMap { $0 }
    return Bookmark(
      tab: tab, tileHeight: chosenTileHeight, positions: pendingPositions.isEmpty ? positions : [],
      lastFolder: context.lastFolder?.description)
  }

  package mutating func reopen(at bookmark: Bookmark) {
    tab = bookmark.tab
    pendingPositions = bookmark.positions ?? []
    context.lastFolder = bookmark.lastFolder.map { BytePath($0) }
    chosenTileHeight = bookmark.tileHeight.map { $0.clamped(to: Preferences.tileHeights) }
    fitTiles()
  }

  /// Goes as far toward the bookmark as what is loaded allows.
  mutating func approachBookmark() -> [Intent] {
    guard let place = pendingPositions.first else { return [] }
    guard place.scope == page.scope else {
      pendingPositions = []
      return []
    }
    guard page.go(to: place, context) else { return [] }
    pendingPositions.removeFirst()
    return pendingPositions.isEmpty ? [] : page.perform(.open, context) ?? []
  }
}
