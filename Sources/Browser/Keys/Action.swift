/// What a key asks for. The raw values are the names in the settings file.
package enum Action: String, CaseIterable, Sendable {
  case people, photos, videos, review, data, places, albums, tidy, trips, map
  case search, undo, redo, merge, hide, favourite, unname, forget, reject, split, move, cover, sort, restore
  case same, different, skip, details, zoom, copy, link, undated
  case nextScreen = "next-screen"
  case previousScreen = "previous-screen"
  case hideTips = "hide-tips"
  case showHidden = "show-hidden"
  case showOthers = "show-others"
  case showSuppressed = "show-suppressed"
  case nextUnnamed = "next-unnamed"
  case notAFace = "not-a-face"
  case switchView = "switch-view"
  case previousMonth = "previous-month"
  case nextMonth = "next-month"
  case previousYear = "previous-year"
  case nextYear = "next-year"
  case addFolder = "add-folder"
  case removeFolder = "remove-folder"
  case copyPath = "copy-path"
  case select, play, keep, dismiss, export, reel
  case openOutside = "open-outside"
  case skipBack = "skip-back"
  case skipForward = "skip-forward"
  case frameBack = "frame-back"
  case frameForward = "frame-forward"
  case previousHighlight = "previous-highlight"
  case nextHighlight = "next-highlight"
  case keyFrame = "key-frame"
  case markIn = "mark-in"
  case markOut = "mark-out"
  case up, down, left, right, first, last, open, back
  case pageUp = "page-up"
  case pageDown = "page-down"
  case larger, smaller, theme, help, palette, quit, redraw, suspend
  case selectAll = "select-all"
  case selectRange = "select-range"
  case name, analyze, rescan, pause, wipe, boxes
  case nextFace = "next-face"
  case born, present, date
  case allDetails = "all-details"
  case addFace = "add-face"
  case growingUp = "growing-up"
  case mute, louder, quieter
  case playHighlights = "play-highlights"
  case faster, slower, still, swap, title, music, longer, shorter
  case zoomOut = "zoom-out"
  case previousVideo = "previous-video"
  case nextVideo = "next-video"
  case moveEarlier = "move-earlier"
  case moveLater = "move-later"
  case scenes, text
  case copyText = "copy-text"
  case moreFaces = "more-faces"
  case newFaces = "new-faces"
  case moreLikeThis = "more-like-this"
  case nextMatch = "next-match"
  case previousMatch = "previous-match"
  case discard, advance, stack, stacking, slideshow
  case chooseBest = "choose-best"
  case takeApart = "take-apart"
  case addToAlbum = "add-to-album"
  case removeFromAlbum = "remove-from-album"
  case saveSearch = "save-search"
  case newAlbum = "new-album"
  case removeAlbum = "remove-album"
  case trash, news
  case newItems = "new-items"
  case newOfFamiliar = "new-of-familiar"
  case newPeople = "new-people"
  case newHighlights = "new-highlights"
  case onThisDay = "on-this-day"
  case trashAll = "trash-all"
  case addStar = "add-star"
  case rate0 = "rate-0"
  case rate1 = "rate-1"
  case rate2 = "rate-2"
  case rate3 = "rate-3"
  case rate4 = "rate-4"
  case rate5 = "rate-5"
}
