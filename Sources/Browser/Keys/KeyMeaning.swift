import Basics

/// What some keys mean. A standard binding takes its keys from here, so that a key means one thing on every screen.
package struct KeyMeaning: Hashable, Sendable {
  /// The names of the keys, with spaces between them.
  let keys: String
  package let summary: String

  private init(_ keys: String, _ summary: String) {
    self.keys = keys
    self.summary = summary
  }

  static let name = Self("n", "Name or rename")
  static let new = Self("N", "Add something new")
  static let all = Self("a", "Select all")
  static let toggle = Self("space", "Select, or play and pause")
  static let range = Self("v", "Start a range")
  static let rangeEnd = Self("o", "End a range")
  static let yes = Self("y", "Say yes")
  static let takeOut = Self("x", "Say no, or take out")
  static let discard = Self("X delete", "Discard")
  static let delete = Self("D", "Delete")
  static let trash = Self("T", "Move to the trash")
  static let wipe = Self("w", "Wipe the analysis")
  static let favourite = Self("f", "Keep as a favourite")
  static let best = Self("b", "Choose as the best")
  static let move = Self("m", "Move to another person")
  static let more = Self("M", "Find more like this")
  static let check = Self("C", "Check the faces that joined")
  static let hide = Self("H", "Hide")
  static let takeApart = Self("U", "Take apart")
  static let stack = Self("s", "Open the stack")
  static let stacking = Self("ctrl-s", "Toggle stacking")
  static let sort = Self("S", "Sort")
  static let date = Self("d", "Set a date")
  static let details = Self("i", "Show the details")
  static let allDetails = Self("I", "Show the details in full")
  static let faces = Self("F", "Show the face boxes")
  static let text = Self("t", "The words in pictures")
  static let describing = Self("ctrl-d", "Toggle search by description")
  static let zoom = Self("z", "Zoom")
  static let zoomOut = Self("Z", "Zoom out")
  static let map = Self("L", "Show the location on the map")
  static let album = Self("B", "Add to an album")
  static let keepAsAlbum = Self("K", "Keep as an album")
  static let export = Self("e", "Export")
  static let film = Self("E", "Make a film")
  static let copy = Self("c", "Copy to a file")
  static let clipboard = Self("ctrl-y", "Copy to the clipboard")
  static let outside = Self("O", "Open in another program")
  static let slideshow = Self("P", "Start a slideshow")
  static let playBest = Self("p", "Play the highlights")
  static let slower = Self("<", "Play slower")
  static let faster = Self(">", "Play faster")
  static let mute = Self("0", "Mute")
  static let next = Self("tab", "Go to the next view or face")
  static let previous = Self("shift-tab", "Go to the previous one")
  static let nextMatch = Self("ctrl-n", "Go to the next match")
  static let previousMatch = Self("ctrl-p", "Go to the previous match")
  static let previousPart = Self("[", "Go to the previous part")
  static let nextPart = Self("]", "Go to the next part")
  static let previousWhole = Self("{", "Go to the previous year or video")
  static let nextWhole = Self("}", "Go to the next year or video")
  static let nudgeBack = Self(",", "Nudge back")
  static let nudgeForward = Self(".", "Nudge forward")
  static let skipBack = Self("shift-left", "Skip back")
  static let skipForward = Self("shift-right", "Skip forward")
  static let increase = Self("+ =", "Make larger, longer or louder")
  static let decrease = Self("-", "Make smaller, shorter or quieter")
  static let star = Self("*", "Add a star")
  static let left = Self("left h", "Left")
  static let down = Self("down j", "Down")
  static let up = Self("up k", "Up")
  static let right = Self("right l", "Right")
  static let pageUp = Self("pgup ctrl-b", "Page up")
  static let pageDown = Self("pgdn ctrl-f", "Page down")
  static let first = Self("g home", "Go to the start")
  static let last = Self("G end", "Go to the end")
  static let open = Self("enter", "Open")
  static let back = Self("esc backspace", "Go back")
  static let search = Self("/", "Search")
  static let undo = Self("u", "Undo")
  static let redo = Self("ctrl-r", "Redo")
  static let review = Self("R", "Go to Review")
  static let news = Self("W", "Show what is new")
  static let familiar = Self("J", "Show the news of named people")
  static let newcomers = Self("Q", "Show the new people")
  static let newVideos = Self("V", "Show the new highlights")
  static let thisDay = Self("Y", "Show this day in earlier years")
  static let analyze = Self("A", "Start the analysis")
  static let rescan = Self("r", "Scan again")
  static let redraw = Self("ctrl-l", "Redraw the screen")
  static let suspend = Self("ctrl-z", "Suspend to the shell")
  static let palette = Self(": ctrl-k", "Find an action by its name")
  static let help = Self("? f1", "Show the help")
  static let quit = Self("q ctrl-c", "Quit")

  static func tab(_ number: Int, _ tab: Tab) -> Self { Self("\(number)", "Go to \(tab.title)") }

  /// These are the digits with shift, on the common keyboards.
  static func stars(_ count: Int) -> Self {
    Self(
      [")", "!", "@ \"", "# § £", "$", "%"][count], count == 0 ? "Take the stars away" : "Give \(count.counted("star"))"
    )
  }
}
