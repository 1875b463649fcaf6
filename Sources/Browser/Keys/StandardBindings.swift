/// Action, keys, the footer's label, and the line of help.
let standardBindings: [(KeyScope, [(Action, String, String, String)])] = [
  (
    .everywhere,
    [
      (.people, "1", "People", "People"),
      (.photos, "2", "Photos", "Photos"),
      (.videos, "3", "Videos", "Videos"),
      (.review, "4", "Review", "Review"),
      (.data, "5", "Data", "Data"),
      (.places, "6", "Places", "Places"),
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
  ),
  (
    .people,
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
  ),
  (
    .person,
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
      (.reel, "E", "reel", "Export a reel of the person"),
    ]
  ),
  (.split, [(.split, "y enter", "split", "Split it so"), (.back, "esc n", "cancel", "Leave it whole")]),
  (
    .suppressed,
    [(.select, "space", "select", "Select"), (.restore, "enter x", "bring back", "It is a face after all")]
  ),
  (
    .photos,
    [
      (.previousMonth, "[", "month", "A month or folder up"),
      (.nextMonth, "]", "month", "A month or folder down"),
      (.previousYear, "{", "year", "A year up"),
      (.nextYear, "}", "year", "A year down"),
      (.switchView, "tab", "date/folder", "By date or by folder"),
      (.select, "space", "select", "Select"),
      (.selectAll, "a", "all", "Select all that are listed"),
      (.date, "d", "date", "Set or shift the date"),
      (.copy, "c", "copy", "Copy into a folder"),
      (.link, "L", "link", "Link into a folder"),
      (.copyPath, "y", "path", "Copy the path"),
      (.openOutside, "O", "outside", "Open in another program"),
    ]
  ),
  (
    .photo,
    [
      (.left, "left h", "next", "The previous; zoomed, pan"),
      (.right, "right l", "next", "The next; zoomed, pan"),
      (.boxes, "b", "boxes", "Show or hide the face boxes"),
      (.nextFace, "tab", "face", "The next face"),
      (.name, "n", "name", "Name that face"),
      (.reject, "x", "not them", "Not this person; removes an added face"),
      (.addFace, "a", "add face", "Add a face that was missed"),
      (.present, "p", "present", "Say who else is in it, without a box"),
      (.details, "i", "details", "Date, camera, size and path"),
      (.date, "d", "date", "Set or shift the date"),
      (.zoom, "z", "zoom", "Zoom in, and out again"),
      (.copyPath, "y", "path", "Copy the path"),
      (.openOutside, "O", "outside", "Open in another program"),
    ]
  ),
  (
    .box,
    [
      (.left, "left h", "move", "Move the box left"),
      (.down, "down j", "move", "Move the box down"),
      (.up, "up k", "move", "Move the box up"),
      (.right, "right l", "move", "Move the box right"),
      (.larger, "+ =", "size", "A larger box"),
      (.smaller, "-", "size", "A smaller box"),
      (.name, "enter n", "name", "Say whose face it is"),
    ]
  ),
  (
    .review,
    [
      (.same, "y", "same person", "They are the same person"),
      (.different, "n", "different", "They are different people"),
      (.name, "N", "name", "Name the lower one"),
      (.skip, "space", "skip", "Ask again another time"),
    ]
  ),
  (
    .videos,
    [
      (.select, "space", "select", "Select"),
      (.reel, "E", "reel", "Export a reel of the selected, or all"),
      (.date, "d", "date", "Set or shift the date"),
      (.openOutside, "O", "player", "Open in a player"),
    ]
  ),
  (
    .video,
    [
      (.left, "left h", "step", "A second back"),
      (.right, "right l", "step", "A second on"),
      (.skipBack, "shift-left H", "10 s", "Ten seconds back"),
      (.skipForward, "shift-right L", "10 s", "Ten seconds on"),
      (.frameBack, ",", "frame", "A frame back"),
      (.frameForward, ".", "frame", "A frame on"),
      (.previousHighlight, "[", "highlight", "The previous highlight"),
      (.nextHighlight, "]", "highlight", "The next highlight"),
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
  ),
  (
    .data,
    [
      (.addFolder, "a", "add folder", "Add a folder"),
      (.removeFolder, "d", "remove folder", "Take a folder out of the library"),
      (.pause, "p", "pause", "Pause or go on with the scan"),
      (.wipe, "w", "wipe", "Wipe the analysis"),
    ]
  ),
  (.places, [(.switchView, "tab", "all photos", "All photos of the country or region")]),
]
