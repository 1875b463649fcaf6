import Basics

/// A screen, or a group of screens, that has key bindings. The raw values are the sections of the settings file.
package enum KeyScope: String, CaseIterable, Codable, Sendable {
  case everywhere, people, person, split, suppressed, photos, photo, box, videos, video, review, data, places, details
  case picking, stack, albums, slideshow, tidy, film, years, trips, map, news, text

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
    case .news: "What is new"
    case .text: "A photo's text"
    case .person, .split, .photo, .video, .stack, .slideshow, .film: "A \(rawValue)"
    default: rawValue.sentenceCased
    }
  }
}

extension KeyScope {
  /// An action, its keys, its label in the footer, and its line in the help.
  typealias Row = (action: Action, keys: String, label: String, help: String)

  private static let tabBindings: [Row] = Tab.families.enumerated().map {
    ($1[0].action, "\($0 + 1)", $1[0].title, "Go to that screen")
  }

  /// The default keys. The footer, the help, the man page and `docs/keys.md` are all made from this table.
  ///
  /// Keep each line of help to 31 characters, so that the help has two columns in a window of 100.
  var standardBindings: [Row] {
    switch self {
    case .everywhere:
      Self.tabBindings + [
        (.review, "R", "review", "Go to Review"),
        (.previousScreen, "[", "screen", "Previous or next screen of a tab"),
        (.nextScreen, "]", "screen", "Previous or next screen of a tab"),
        (.left, "left h", "left", "Move left"),
        (.down, "down j", "down", "Move down"),
        (.up, "up k", "up", "Move up"),
        (.right, "right l", "right", "Move right"),
        (.pageUp, "pgup ctrl-b", "page up", "Page up"),
        (.pageDown, "pgdn ctrl-f", "page down", "Page down"),
        (.first, "g home", "first", "Go to the first"),
        (.last, "G end", "last", "Go to the last"),
        (.open, "enter", "open", "Open"),
        (.back, "esc backspace", "back", "Go back"),
        (.search, "/", "search", "Search"),
        (.news, "W", "what is new", "Show what is new, and this day"),
        (.undo, "u", "undo", "Undo"),
        (.redo, "ctrl-r", "redo", "Redo"),
        (.larger, "+ =", "larger", "Larger tiles"),
        (.smaller, "-", "smaller", "Smaller tiles"),
        (.theme, "t", "theme", "Switch to the next theme"),
        (.analyze, "A", "analyze", "Start the analysis"),
        (.rescan, "r", "rescan", "Scan again"),
        (.redraw, "ctrl-l", "redraw", "Redraw the screen"),
        (.suspend, "ctrl-z", "suspend", "Suspend to the shell"),
        (.help, "? f1", "help", "Show this help"),
        (.quit, "q ctrl-c", "quit", "Quit"),
      ]
    case .people:
      [
        (.name, "n", "name", "Name the person"),
        (.moreFaces, "M", "more", "Find more faces of the person"),
        (.nextUnnamed, "tab", "next unnamed", "Go to the next unnamed person"),
        (.select, "space", "select", "Select or deselect"),
        (.selectRange, "v", "range", "Start or end a range selection"),
        (.selectAll, "a", "all", "Select or deselect all"),
        (.merge, "m", "merge", "Merge selected, or by name"),
        (.favourite, "f", "favourite", "Toggle favourite"),
        (.hide, "H", "hide/show", "Hide or unhide"),
        (.showOthers, "o", "others", "List the others (passers-by)"),
        (.showHidden, ".", "hidden", "List hidden people"),
        (.showSuppressed, "X", "not faces", "List the rejected detections"),
        (.unname, "U", "unname", "Remove the name"),
        (.forget, "D", "forget", "Forget the person permanently"),
      ]
    case .person:
      [
        (.name, "n", "name", "Name the person"),
        (.select, "space", "select", "Select or deselect"),
        (.moreFaces, "M", "more", "Find more faces of the person"),
        (.newFaces, "N", "check new", "Check the faces that joined"),
        (.reject, "x", "not them", "Remove the face from its person"),
        (.notAFace, "X", "not a face", "Say that this is not a face"),
        (.move, "m", "move", "Move to another or a new person"),
        (.split, "s", "split", "Split a mixed group"),
        (.cover, "c", "cover", "Use this face as the cover"),
        (.sort, "S", "sort", "Sort by date or least certain"),
        (.born, "b", "born", "Set the birth date"),
        (.growingUp, "y", "years", "Show one face for each year"),
        (.switchView, "tab", "photos", "Switch between faces and photos"),
        (.slideshow, "P", "slideshow", "Start a slideshow here"),
        (.reel, "E", "film", "Make a film of the person"),
        (.export, "e", "export", "Export selected, or the years"),
        (.addToAlbum, "B", "album", "Add those to an album"),
      ]
    case .split:
      [
        (.split, "y enter", "split", "Split the group as shown"),
        (.back, "esc n", "cancel", "Cancel the split"),
      ]
    case .suppressed:
      [
        (.select, "space", "select", "Select or deselect"),
        (.restore, "enter x", "bring back", "Restore it as a face"),
      ]
    case .photos:
      [
        (.sort, "S", "best", "Toggle sorting by best first"),
        (.export, "e", "export", "Export to a folder or zip file"),
        (.reel, "E", "film", "Make a film (selected or all)"),
        (.slideshow, "P", "slideshow", "Start a slideshow here"),
        (.stack, "s", "stack", "Open the stack"),
        (.stacking, "Z", "stacks", "Toggle stacking"),
        (.saveSearch, "K", "keep search", "Save the search as an album"),
        (.removeFromAlbum, "R", "take out", "Remove from this album"),
        (.previousMonth, "[", "month", "Previous or next month/folder"),
        (.nextMonth, "]", "month", "Previous or next month/folder"),
        (.previousYear, "{", "year", "Previous or next year"),
        (.nextYear, "}", "year", "Previous or next year"),
        (.zoom, "z", "days/years", "Go by months, days or years"),
        (.switchView, "tab", "date/folder", "Sort by date, folder or match"),
        (.map, "m", "map", "Show these photos on the map"),
        (.moreLikeThis, "M", "more like this", "Find similar pictures"),
        (.select, "space", "select", "Select or deselect"),
        (.selectAll, "a", "all", "Select all that are listed"),
        (.date, "d", "date", "Set or shift the date"),
        (.details, "i", "details", "Show the details"),
        (.copy, "c", "copy", "Copy into a folder"),
        (.link, "L", "link", "Link into a folder"),
        (.copyPath, "y", "path", "Copy the path"),
        (.openOutside, "O", "outside", "Open in another program"),
      ]
    case .photo:
      [
        (.left, "left h", "next", "Previous photo (pans if zoomed)"),
        (.right, "right l", "next", "Next photo (pans if zoomed)"),
        (.boxes, "b", "boxes", "Show or hide the face boxes"),
        (.nextFace, "tab", "face", "Go to the next face"),
        (.name, "n", "name", "Name the current face"),
        (.reject, "x", "not them", "Remove the face from its person"),
        (.addFace, "a", "add face", "Add a face that was missed"),
        (.present, "p", "present", "Add a person without a face box"),
        (.details, "i", "details", "Show the details"),
        (.allDetails, "I", "all details", "Show the details in full"),
        (.text, "o", "text", "Show the words in the picture"),
        (.date, "d", "date", "Set or shift the date"),
        (.moreLikeThis, "M", "more like this", "Find similar pictures"),
        (.zoom, "z", "zoom", "Step through the zoom levels"),
        (.stack, "s", "stack", "Open the stack"),
        (.export, "e", "export", "Export this photo"),
        (.slideshow, "P", "slideshow", "Start a slideshow here"),
        (.copyPath, "y", "path", "Copy the path"),
        (.openOutside, "O", "outside", "Open in another program"),
      ]
    case .box:
      [
        (.left, "left h", "move", "Move the box left"),
        (.down, "down j", "move", "Move the box down"),
        (.up, "up k", "move", "Move the box up"),
        (.right, "right l", "move", "Move the box right"),
        (.larger, "+ =", "size", "Enlarge the box"),
        (.smaller, "-", "size", "Shrink the box"),
        (.name, "enter n", "name", "Say whose face it is"),
      ]
    case .videos:
      [
        (.select, "space", "select", "Select or deselect"),
        (.export, "e", "export", "Export to a folder or zip file"),
        (.reel, "E", "film", "Make a film (selected or all)"),
        (.selectAll, "a", "all", "Select all that are listed"),
        (.previousMonth, "[", "month", "Previous or next month"),
        (.nextMonth, "]", "month", "Previous or next month"),
        (.map, "m", "map", "Show these videos on the map"),
        (.zoom, "z", "days/years", "Go by months, days or years"),
        (.details, "i", "details", "Show the details"),
        (.date, "d", "date", "Set or shift the date"),
        (.openOutside, "O", "player", "Open in an external player"),
      ]
    case .video:
      [
        (.left, "left h", "step", "Back 1 s"),
        (.right, "right l", "step", "Forward 1 s"),
        (.skipBack, "shift-left H", "10 s", "Back 10 s"),
        (.skipForward, "shift-right L", "10 s", "Forward 10 s"),
        (.frameBack, ",", "frame", "Back one frame"),
        (.frameForward, ".", "frame", "Forward one frame"),
        (.previousHighlight, "[", "highlight", "Previous or next highlight"),
        (.nextHighlight, "]", "highlight", "Previous or next highlight"),
        (.previousVideo, "{", "video", "Previous or next video"),
        (.nextVideo, "}", "video", "Previous or next video"),
        (.zoom, "z", "zoom", "Zoom the timeline in or out"),
        (.zoomOut, "Z", "zoom", "Zoom the timeline in or out"),
        (.slower, "<", "speed", "Play slower or faster"),
        (.faster, ">", "speed", "Play slower or faster"),
        (.search, "/", "search", "Find a moment by description"),
        (.nextMatch, "n", "match", "Go to the next match"),
        (.previousMatch, "N", "match", "Go to the previous match"),
        (.nextFace, "tab", "person", "Go to the next person"),
        (.name, "enter", "name", "Name the highlighted person"),
        (.keyFrame, "K", "key frame", "Go to the key frame"),
        (.play, "space", "play", "Play or pause"),
        (.playHighlights, "p", "play best", "Play only the highlights"),
        (.mute, "m", "mute", "Mute or unmute"),
        (.louder, "+ =", "volume", "Volume up"),
        (.quieter, "-", "volume", "Volume down"),
        (.markIn, "i", "mark", "Start a mark, or trim the start"),
        (.markOut, "o", "mark", "End the mark, or move the end"),
        (.keep, "f", "keep", "Keep the highlight, and go on"),
        (.dismiss, "x", "dismiss", "Dismiss it, and go on"),
        (.export, "e", "export", "Export the highlight"),
        (.still, "s", "still", "Save this frame as a photo"),
        (.reel, "E", "film", "Make a film of this video"),
        (.openOutside, "O", "player", "Open in an external player"),
      ]
    case .review:
      [
        (.select, "space", "tick", "Tick, untick or switch a face"),
        (.selectAll, "a", "all", "Tick or untick all"),
        (.same, "y", "done", "Answer the sheet as ticked"),
        (.different, "x", "no", "Refuse all, or untick this face"),
        (.skip, "tab", "skip", "Skip this sheet"),
        (.open, "enter", "look", "Look at the whole photo"),
        (.name, "n N", "name", "Name the person at the top"),
      ]
    case .data:
      [
        (.addFolder, "a", "add folder", "Add a folder"),
        (.removeFolder, "d", "remove folder", "Remove a library folder"),
        (.pause, "p", "pause", "Pause or resume the scan"),
        (.scenes, "s", "scenes", "Toggle search by description"),
        (.text, "o", "text", "Toggle reading words in photos"),
        (.undated, "enter", "undated", "Show the files without a date"),
        (.wipe, "w", "wipe", "Wipe the analysis"),
      ]
    case .places:
      [
        (.switchView, "tab", "all photos", "Show all photos of this area"),
        (.map, "m", "map", "Show the map"),
      ]
    case .news:
      [
        (.newItems, "W", "new", "Show the new photos and videos"),
        (.newOfFamiliar, "F", "familiar", "Show those with named people"),
        (.newPeople, "I", "new people", "Show the new people"),
        (.newFaces, "C", "check", "Check the faces that joined"),
        (.newHighlights, "V", "highlights", "Show the videos with highlights"),
        (.onThisDay, "Y", "this day", "Show this day in earlier years"),
      ]
    case .years:
      [
        (.open, "enter", "days", "Show the days of this month"),
        (.zoom, "z", "months", "Go by months again"),
        (.previousYear, "{ [", "year", "Previous or next year"),
        (.nextYear, "} ]", "year", "Previous or next year"),
      ]
    case .trips:
      [
        (.name, "n", "rename", "Rename the trip"),
        (.unname, "U", "unname", "Name it for where it went"),
        (.saveSearch, "K B", "keep", "Keep the trip as an album"),
        (.export, "e", "export", "Export to a folder or zip file"),
        (.reel, "E", "film", "Make a film of the trip"),
        (.map, "m", "map", "Show the trip on the map"),
      ]
    case .map:
      [
        (.left, "left h", "pan", "Pan, as dragging does"),
        (.down, "down j", "pan", "Pan, as dragging does"),
        (.up, "up k", "pan", "Pan, as dragging does"),
        (.right, "right l", "pan", "Pan, as dragging does"),
        (.larger, "+ =", "zoom", "Zoom, as the wheel does"),
        (.smaller, "-", "zoom", "Zoom, as the wheel does"),
        (.nextMatch, "tab n", "next", "Choose the next cluster"),
        (.previousMatch, "shift-tab N", "previous", "Choose the previous cluster"),
        (.open, "enter", "open", "Open the chosen cluster"),
        (.first, "g home", "all", "Zoom to all the photos"),
      ]
    case .details:
      [
        (.date, "d", "date", "Set or shift the date"),
        (.details, "i I", "close", "Close the details"),
      ]
    case .text:
      [
        (.copyText, "y", "copy", "Copy the text"),
        (.text, "o", "close", "Close the text"),
      ]
    case .picking:
      [
        (.favourite, "f", "favourite", "Toggle favourite"),
        (.discard, "X delete", "discard", "Toggle discard (keeps the file)"),
        (.addStar, "*", "star", "Add a star"),
        (.rate1, "!", "rate", "Give 1 to 5 stars, or none"),
        (.rate2, "@ \"", "rate", "Give 1 to 5 stars, or none"),
        (.rate3, "# § £", "rate", "Give 1 to 5 stars, or none"),
        (.rate4, "$", "rate", "Give 1 to 5 stars, or none"),
        (.rate5, "%", "rate", "Give 1 to 5 stars, or none"),
        (.rate0, ")", "rate", "Give 1 to 5 stars, or none"),
        (.addToAlbum, "B", "album", "Add to an album"),
        (.advance, ">", "move on", "Toggle moving on after a pick"),
      ]
    case .stack:
      [
        (.left, "left h", "next", "Previous photo (pans if zoomed)"),
        (.right, "right l", "next", "Next photo (pans if zoomed)"),
        (.switchView, "tab", "next", "Next photo, even when zoomed"),
        (.zoom, "z", "zoom", "Zoom all photos together"),
        (.chooseBest, "b", "best", "Make this photo the best"),
        (.takeApart, "U", "take apart", "Take the stack apart"),
        (.details, "i", "details", "Show the details"),
      ]
    case .albums:
      [
        (.newAlbum, "a", "new", "Create an album"),
        (.export, "e", "export", "Export to a folder or zip file"),
        (.reel, "E", "film", "Make a film of the album"),
        (.map, "m", "map", "Show the album on the map"),
        (.name, "n", "rename", "Rename the album"),
        (.removeAlbum, "D", "remove", "Delete the album, keep photos"),
      ]
    case .slideshow:
      [
        (.play, "space", "pause", "Pause or resume"),
        (.left, "left h", "next", "Previous photo"),
        (.right, "right l", "next", "Next photo"),
        (.larger, "+ =", "time", "Show each photo for longer"),
        (.smaller, "-", "time", "Show each photo for less time"),
      ]
    case .film:
      [
        (.play, "space", "play", "Play from here, or pause"),
        (.open, "enter", "play part", "Play only this part"),
        (.dismiss, "x", "drop", "Drop this part"),
        (.swap, "s", "swap", "Swap this part for another"),
        (.moveEarlier, "< shift-left H", "move", "Move this part earlier"),
        (.moveLater, "> shift-right L", "move", "Move this part later"),
        (.switchView, "tab", "best/kept", "Take the best, or what you kept"),
        (.shorter, "[", "length", "Make the film shorter or longer"),
        (.longer, "]", "length", "Make the film shorter or longer"),
        (.title, "T", "title", "Give the film a title"),
        (.music, "m", "music", "Choose music"),
        (.undo, "u", "undo", "Undo a change to the film"),
        (.redo, "ctrl-r", "redo", "Redo a change to the film"),
        (.export, "e E", "save", "Save the film"),
      ]
    case .tidy:
      [
        (.switchView, "tab", "list", "Switch to the next list"),
        (.trash, "T", "trash", "Move this file to the trash"),
        (.trashAll, "a", "trash all", "Move all listed files to trash"),
        (.chooseBest, "b", "keep it", "Keep this copy instead"),
        (.takeApart, "U", "no copy", "Say that these are not copies"),
        (.stack, "enter s", "compare", "Open the stack to compare"),
        (.details, "i", "details", "Show the details"),
        (.openOutside, "O", "outside", "Open in another program"),
      ]
    }
  }
}
