import Basics
import Model

/// Where the user was in the browser, so that the next start can return there. It holds no person's name.
package struct Bookmark: Codable, Equatable, Sendable {
  /// The user's position on one page.
  struct Position: Codable, Equatable, Sendable {
    let scope: KeyScope
    var index = 0
    var person: PersonID?
    var time = 0.0
    /// Whether the page was switched to its other view.
    var isSwitched = false
    var isByDay: Bool?
  }

  var tab: Tab
  /// The tile height, or nil if the user has not changed it.
  var tileHeight: Int?
  /// The open pages, each of which was opened from the one before. Without them, the tab opens at its start.
  var positions: [Position]?
  var lastFolder: String?
  /// The tips that have not been followed yet.
  var tips: [Tour.Step]?
}

extension BrowserState {
  package var bookmark: Bookmark {
    let positions = stack.map { ($0 as? any BookmarkedPage)?.bookmarkPosition(context) }.prefix { $0 != nil }.compactMap
    { $0 }
    return Bookmark(
      tab: tab, tileHeight: chosenTileHeight, positions: pendingPositions.isEmpty ? positions : [],
      lastFolder: context.lastFolder?.description, tips: tour.remaining)
  }

  package mutating func reopen(at bookmark: Bookmark) {
    tab = bookmark.tab
    tour.remaining = bookmark.tips ?? []
    pendingPositions = bookmark.positions ?? []
    context.lastFolder = bookmark.lastFolder.map { BytePath($0) }
    chosenTileHeight = bookmark.tileHeight.map { $0.clamped(to: Preferences.tileHeights) }
    fitTiles()
  }

  /// Moves as far toward the bookmark as the loaded data allows.
  mutating func approachBookmark() -> [Intent] {
    guard let position = pendingPositions.first else { return [] }
    guard position.scope == page.scope, var bookmarked = page as? any BookmarkedPage else {
      pendingPositions = []
      return []
    }
    let hasArrived = bookmarked.go(to: position, context)
    page = bookmarked
    guard hasArrived else { return [] }
    pendingPositions.removeFirst()
    return pendingPositions.isEmpty ? [] : page.perform(.open, context) ?? []
  }
}
