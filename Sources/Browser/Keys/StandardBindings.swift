/// Action, keys, the footer's label, and the line of help.
let standardBindings: [(KeyScope, [(Action, String, String, String)])] = [
  (
    .everywhere,
    [
      (.people, "1", "People", "People"),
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
    .data,
    [
      (.pause, "p", "pause", "Pause or go on with the scan"),
      (.wipe, "w", "wipe", "Wipe the analysis"),
    ]
  ),
]
