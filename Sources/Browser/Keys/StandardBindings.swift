/// Action, keys, the footer's label, and the line of help.
let standardBindings: [(KeyScope, [(Action, String, String, String)])] = [
  (
    .everywhere,
    [
      (.people, "1", "People", "People"),
      (.videos, "3", "Videos", "Videos"),
      (.data, "5", "Data", "Data"),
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
      (.larger, "+ =", "larger", "Larger tiles"),
      (.smaller, "-", "smaller", "Smaller tiles"),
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
      (.name, "n", "name", "Name the person")
    ]
  ),
  (
    .person,
    [
      (.name, "n", "name", "Name the person")
    ]
  ),
  (
    .photo,
    [
      (.boxes, "b", "boxes", "Show or hide the face boxes")
    ]
  ),
  (
    .videos,
    [
      (.select, "space", "select", "Select"),
      (.reel, "E", "reel", "Export a reel of the selected, or all"),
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
      (.play, "space", "play", "Play or pause, without sound"),
      (.markIn, "i", "mark", "Start a mark, or trim the start"),
      (.markOut, "o", "mark", "End the mark, or trim the end"),
      (.keep, "f", "keep", "Keep the highlight"),
      (.dismiss, "x", "dismiss", "Dismiss the highlight"),
      (.export, "e", "export", "Export the highlight"),
      (.reel, "E", "reel", "Export a reel of this video"),
      (.openOutside, "O", "player", "Go on in a player, with sound"),
    ]
  ),
  (
    .data,
    [
      (.pause, "p", "pause", "Pause or go on with the scan"),
      (.wipe, "w", "wipe", "Wipe the analysis"),
    ]
  ),
]
