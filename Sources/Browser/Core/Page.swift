import Basics
import Model
import Screen

/// One screen. It says what data it needs, and the browser keeps that loaded and fresh.
protocol Page: Sendable {
  var scope: KeyScope { get }
  func requests(_ context: Context) -> [any Request]
  mutating func receive(_ answer: Answer, _ context: Context) -> [Intent]
  /// Nil leaves the action to the browser.
  mutating func perform(_ action: Action, _ context: Context) -> [Intent]?
  /// A click or drag on a spot that `draw` made a target.
  mutating func point(_ mouse: Mouse, at spot: Int, in rect: Rect, _ context: Context) -> [Intent]
  /// For a page with a text field open, which takes every key. Nil leaves the input to the keymap.
  mutating func type(_ input: Input, _ context: Context) -> [Intent]?
  /// The viewer that this page opened was closed at this index.
  mutating func resume(at index: Int, _ context: Context)
  /// Shows a name at once. Storing it takes a while for a person with thousands of faces; a failure loads the old one again.
  mutating func anticipate(name: String, of person: PersonID)
  /// Nil for a page that is not worth coming back to.
  func bookmarkPosition(_ context: Context) -> Bookmark.Position?
  /// Called as data arrives, until it returns that it is there.
  mutating func go(to position: Bookmark.Position, _ context: Context) -> Bool
  /// The user has left a dialog without an answer.
  mutating func questionWasCancelled()
  /// No scan runs, no dialog is open, and every decision shows.
  mutating func didBecomeIdle(_ context: Context)
  /// The user has come to this page from another tab.
  mutating func reenter()
  /// Whether it wants `advance` to be called as time passes.
  var isAnimating: Bool { get }
  mutating func advance(by seconds: Double)
  /// Nil for a page that shows no video.
  var playback: Playback? { get }
  /// For the footer, the most useful first.
  func hints(_ context: Context) -> [Action]
  /// For the line above the footer.
  func status(_ context: Context) -> String
  func draw(on canvas: inout Canvas, _ context: Context)
  func drawOverFooter(on canvas: inout Canvas, _ context: Context)
}

extension Page {
  mutating func point(_ mouse: Mouse, at spot: Int, in rect: Rect, _ context: Context) -> [Intent] { [] }
  mutating func type(_ input: Input, _ context: Context) -> [Intent]? { nil }
  mutating func resume(at index: Int, _ context: Context) {}
  func drawOverFooter(on canvas: inout Canvas, _ context: Context) {}
  mutating func reenter() {}
  mutating func didBecomeIdle(_ context: Context) {}
  mutating func questionWasCancelled() {}
  mutating func anticipate(name: String, of person: PersonID) {}
  func bookmarkPosition(_ context: Context) -> Bookmark.Position? { nil }
  mutating func go(to position: Bookmark.Position, _ context: Context) -> Bool { true }
  var isAnimating: Bool { false }
  mutating func advance(by seconds: Double) {}
  var playback: Playback? { nil }
  func status(_ context: Context) -> String { "" }
}

/// Takes all input until it closes.
protocol Dialog: Sendable {
  func requests(_ context: Context) -> [any Request]
  mutating func receive(_ answer: Answer, _ context: Context)
  /// Nil keeps the dialog open.
  mutating func handle(_ input: Input, _ context: Context) -> [Intent]?
  /// It draws the footer too.
  func draw(on canvas: inout Canvas, _ context: Context)
}

extension Dialog {
  func requests(_ context: Context) -> [any Request] { [] }
  mutating func receive(_ answer: Answer, _ context: Context) {}
}

/// What a page or a dialog asks of the browser.
enum Intent: Sendable {
  case push(any Page)
  case pop
  case popViewer(at: Int)
  case show(any Dialog)
  case effect(Effect)
  case note(String)
  case complain(String)
  case setAnalysis(Context.Analysis)
  case forgetWhatWasLoaded

  static func copyPath(_ path: BytePath) -> [Intent] {
    [.effect(.copyToClipboard(path)), .note("Sent the path to the terminal's clipboard")]
  }

  static func correct(_ correction: Correction) -> Intent { .effect(.correct(correction)) }
}
