import Basics

/// A screen, or a group of screens, that has key bindings. The raw values are the sections of the settings file.
package enum KeyScope: String, CaseIterable, Codable, Sendable {
  case everywhere, people, person, split, suppressed, photos, photo, box, videos, video, review, data, places, details
  case picking, stack, albums, slideshow, tidy

  /// The scopes whose bindings apply on this scope's screen. Earlier ones take precedence.
  var chain: [KeyScope] {
    switch self {
    case .everywhere: [.everywhere]
    case .photos, .photo, .videos, .stack, .slideshow, .tidy: [self, .picking, .everywhere]
    default: [self, .everywhere]
    }
  }

  package var title: String {
    switch self {
    case .suppressed: "Not faces"
    case .box: "A missed face"
    case .person, .split, .photo, .video, .stack, .slideshow: "A \(rawValue)"
    default: rawValue.sentenceCased
    }
  }
}

extension KeyScope {
  /// An action, its keys, its label in the footer, and its line in the help.
  typealias Row = (action: Action, keys: String, label: String, help: String)

  private static let tabBindings: [Row] = Tab.allCases.map {
    ($0.action, "\($0.rawValue)", $0.action.rawValue.sentenceCased, "The screen of that number")
  }

  /// The default keys. The footer, the help, the man page and `docs/keys.md` are all made from this table.
  var standardBindings: [Row] {
    switch self {
    case .everywhere:
      Self.tabBindings + [
        (.left, "left h", "left", "Left"),
        (.down, "down j", "down", "Down"),
        (.up, "up k", "up", "Up"),
        (.right, "right l", "right", "Right"),
        (.pageUp, "pgup ctrl-b", "page up", "A page up"),
        (.pageDown, "pgdn ctrl-f", "page down", "A page down"),
        (.first, "g home", "first", "The first"),
        (.last, "G end", "last", "The last"),
        (.open, "enter", "open", "Open"),
        (.back, "esc backspace", "back", "Back"),
        (.search, "/", "search", "Search"),
        (.undo, "u", "undo", "Undo"),
        (.redo, "ctrl-r", "redo", "Redo"),
        (.larger, "+ =", "larger", "Larger tiles"),
        (.smaller, "-", "smaller", "Smaller tiles"),
        (.theme, "t", "theme", "The next theme"),
        (.analyze, "A", "analyze", "Start the analysis"),
        (.rescan, "r", "rescan", "Scan again"),
        (.redraw, "ctrl-l", "redraw", "Draw the screen again"),
        (.suspend, "ctrl-z", "suspend", "Suspend to the shell"),
        (.help, "? f1", "help", "This help"),
        (.quit, "q ctrl-c", "quit", "Quit"),
      ]
    case .people:
      [
        (.name, "n", "name", "Name the person"),
        (.nextUnnamed, "tab", "next unnamed", "The next without a name"),
        (.select, "space", "select", "Select"),
        (.selectRange, "v", "range", "Start or end selecting a range"),
        (.selectAll, "a", "all", "Select all, or none"),
        (.merge, "m", "merge", "Merge the selected, or by name"),
        (.favourite, "f", "favourite", "Favourite, or not"),
        (.hide, "H", "hide/show", "Hide, or show again"),
        (.showOthers, "o", "others", "List the others: passers-by"),
        (.showHidden, ".", "hidden", "List the hidden"),
        (.showSuppressed, "X", "not faces", "List what is not a face"),
        (.unname, "U", "unname", "Remove the name"),
        (.forget, "D", "forget", "Forget the person for good"),
      ]
    case .person:
      [
        (.name, "n", "name", "Name the person"),
        (.select, "space", "select", "Select"),
        (.reject, "x", "not them", "Not this person"),
        (.notAFace, "X", "not a face", "Not a face"),
        (.move, "m", "move", "Move to another or a new person"),
        (.split, "s", "split", "Split a mixed group"),
        (.cover, "c", "cover", "Make it the cover"),
        (.sort, "S", "sort", "Newest or least certain first"),
        (.born, "b", "born", "Set the birth date"),
        (.growingUp, "y", "years", "Growing up: a face for each year"),
        (.switchView, "tab", "photos", "Faces or whole photos"),
        (.slideshow, "P", "slideshow", "A slideshow from here"),
        (.reel, "E", "reel", "Export a reel of the person"),
      ]
    case .split:
      [
        (.split, "y enter", "split", "Split it so"),
        (.back, "esc n", "cancel", "Leave it whole"),
      ]
    case .suppressed:
      [
        (.select, "space", "select", "Select"),
        (.restore, "enter x", "bring back", "It is a face after all"),
      ]
    case .photos:
      [
        (.sort, "S", "best", "The best first, or not"),
        (.export, "e", "export", "Export to a folder or a zip"),
        (.slideshow, "P", "slideshow", "A slideshow from here"),
        (.stack, "s", "stack", "Open the stack"),
        (.stacking, "Z", "stacks", "Stacks, or every file"),
        (.saveSearch, "K", "keep search", "Keep the search as an album"),
        (.removeFromAlbum, "R", "take out", "Take out of this album"),
        (.previousMonth, "[", "month", "A month or folder up, or down"),
        (.nextMonth, "]", "month", "A month or folder up, or down"),
        (.previousYear, "{", "year", "A year up, or down"),
        (.nextYear, "}", "year", "A year up, or down"),
        (.switchView, "tab", "date/folder", "By date or by folder, or match"),
        (.moreLikeThis, "M", "more like this", "More like this one"),
        (.select, "space", "select", "Select"),
        (.selectAll, "a", "all", "Select all that are listed"),
        (.date, "d", "date", "Set or shift the date"),
        (.details, "i", "details", "Date, place, words and copies"),
        (.copy, "c", "copy", "Copy into a folder"),
        (.link, "L", "link", "Link into a folder"),
        (.copyPath, "y", "path", "Copy the path"),
        (.openOutside, "O", "outside", "Open in another program"),
      ]
    case .photo:
      [
        (.left, "left h", "next", "The previous; zoomed, pan"),
        (.right, "right l", "next", "The next; zoomed, pan"),
        (.boxes, "b", "boxes", "Show or hide the face boxes"),
        (.nextFace, "tab", "face", "The next face"),
        (.name, "n", "name", "Name that face"),
        (.reject, "x", "not them", "Not this person; removes an added face"),
        (.addFace, "a", "add face", "Add a face that was missed"),
        (.present, "p", "present", "Say who else is in it, without a box"),
        (.details, "i", "details", "Date, place, words and copies"),
        (.allDetails, "I", "all details", "The same, however long"),
        (.date, "d", "date", "Set or shift the date"),
        (.moreLikeThis, "M", "more like this", "More like this one"),
        (.zoom, "z", "zoom", "Zoom in, and out again"),
        (.stack, "s", "stack", "Open its stack"),
        (.export, "e", "export", "Export it"),
        (.slideshow, "P", "slideshow", "A slideshow from here"),
        (.copyPath, "y", "path", "Copy the path"),
        (.openOutside, "O", "outside", "Open in another program"),
      ]
    case .box:
      [
        (.left, "left h", "move", "Move the box left"),
        (.down, "down j", "move", "Move the box down"),
        (.up, "up k", "move", "Move the box up"),
        (.right, "right l", "move", "Move the box right"),
        (.larger, "+ =", "size", "A larger box"),
        (.smaller, "-", "size", "A smaller box"),
        (.name, "enter n", "name", "Say whose face it is"),
      ]
    case .videos:
      [
        (.select, "space", "select", "Select"),
        (.export, "e", "export", "Export to a folder or a zip"),
        (.reel, "E", "reel", "Export a reel of the selected, or all"),
        (.details, "i", "details", "Date, place, words and copies"),
        (.date, "d", "date", "Set or shift the date"),
        (.openOutside, "O", "player", "Open in a player"),
      ]
    case .video:
      [
        (.left, "left h", "step", "A second back"),
        (.right, "right l", "step", "A second on"),
        (.skipBack, "shift-left H", "10 s", "Ten seconds back"),
        (.skipForward, "shift-right L", "10 s", "Ten seconds on"),
        (.frameBack, ",", "frame", "A frame back"),
        (.frameForward, ".", "frame", "A frame on"),
        (.previousHighlight, "[", "highlight", "The previous highlight"),
        (.nextHighlight, "]", "highlight", "The next highlight"),
        (.search, "/", "search", "Find a moment by description"),
        (.nextMatch, "n", "match", "The next moment that was found"),
        (.previousMatch, "N", "match", "The previous one"),
        (.keyFrame, "K", "key frame", "The key frame"),
        (.play, "space", "play", "Play or pause"),
        (.playHighlights, "p", "play best", "Play only the highlights"),
        (.mute, "m", "mute", "Mute, or sound again"),
        (.louder, "+ =", "volume", "Louder"),
        (.quieter, "-", "volume", "Quieter"),
        (.markIn, "i", "mark", "Start a mark, or trim the start"),
        (.markOut, "o", "mark", "End the mark, or trim the end"),
        (.keep, "f", "keep", "Keep the highlight"),
        (.dismiss, "x", "dismiss", "Dismiss the highlight"),
        (.export, "e", "export", "Export the highlight"),
        (.reel, "E", "reel", "Export a reel of this video"),
        (.openOutside, "O", "player", "Go on in a player"),
      ]
    case .review:
      [
        (.same, "y", "same person", "They are the same person"),
        (.different, "n", "different", "They are different people"),
        (.name, "N", "name", "Name the lower one"),
        (.skip, "space", "skip", "Ask again another time"),
      ]
    case .data:
      [
        (.addFolder, "a", "add folder", "Add a folder"),
        (.removeFolder, "d", "remove folder", "Take a folder out of the library"),
        (.pause, "p", "pause", "Pause or go on with the scan"),
        (.scenes, "s", "scenes", "Search by description, on or off"),
        (.wipe, "w", "wipe", "Wipe the analysis"),
      ]
    case .places:
      [
        (.switchView, "tab", "all photos", "All photos of the country or region")
      ]
    case .details:
      [
        (.date, "d", "date", "Set or shift the date"),
        (.details, "i I", "close", "Close the details"),
      ]
    case .picking:
      [
        (.favourite, "f", "favourite", "Favourite, or not"),
        (.discard, "X delete", "discard", "Discard, or not; it only marks"),
        (.addStar, "*", "star", "One more star"),
        (.rate1, "!", "rate", "1 to 5 stars, or none"),
        (.rate2, "@ \"", "rate", "1 to 5 stars, or none"),
        (.rate3, "# § £", "rate", "1 to 5 stars, or none"),
        (.rate4, "$", "rate", "1 to 5 stars, or none"),
        (.rate5, "%", "rate", "1 to 5 stars, or none"),
        (.rate0, ")", "rate", "1 to 5 stars, or none"),
        (.addToAlbum, "B", "album", "Put into an album"),
        (.advance, ">", "move on", "Move on after each, or not"),
      ]
    case .stack:
      [
        (.left, "left h", "next", "The previous; zoomed, pan"),
        (.right, "right l", "next", "The next; zoomed, pan"),
        (.switchView, "tab", "next", "The next, also while zoomed"),
        (.zoom, "z", "zoom", "Zoom all in, and out again"),
        (.chooseBest, "b", "best", "Make it the best"),
        (.takeApart, "U", "take apart", "Take the stack apart"),
        (.details, "i", "details", "Date, place, words and copies"),
      ]
    case .albums:
      [
        (.newAlbum, "a", "new", "Make an album"),
        (.export, "e", "export", "Export to a folder or a zip"),
        (.name, "n", "rename", "Rename it"),
        (.removeAlbum, "D", "remove", "Remove it; its photos stay"),
      ]
    case .slideshow:
      [
        (.play, "space", "pause", "Pause, or go on"),
        (.left, "left h", "next", "The previous"),
        (.right, "right l", "next", "The next"),
        (.larger, "+ =", "time", "More time for each"),
        (.smaller, "-", "time", "Less time for each"),
      ]
    case .tidy:
      [
        (.switchView, "tab", "list", "The next list"),
        (.trash, "T", "trash", "Move it to the trash, after a question"),
        (.trashAll, "a", "trash all", "All identical copies, or all discards"),
        (.chooseBest, "b", "keep it", "Keep this copy rather than the other"),
        (.takeApart, "U", "no copy", "These are different pictures"),
        (.stack, "enter s", "compare", "Open the stack, to zoom in"),
        (.details, "i", "details", "Date, place, words and copies"),
        (.openOutside, "O", "outside", "Open in another program"),
      ]
    }
  }
}
