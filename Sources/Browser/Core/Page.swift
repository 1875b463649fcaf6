import Basics
import Model
import Screen

/// What every page may know.
package struct Context: Sendable {
  enum Analysis: Equatable { case opening, notAgreed, agreed, paused, blocked(Obstacle) }

  var size = Size(width: 80, height: 24)
  var cell = PixelSize(width: 10, height: 20)
  /// The one in use comes first.
  var themes: [Theme]
  var keymap: Keymap
  /// A picture's height in a grid, in rows.
  var tileHeight = Preferences.usualTileHeight
  var analysis = Analysis.opening
  var progress: ScanProgress?
  var exportProgress: ScanProgress?
  var hasFolders = true
  var sound = SoundState()
  /// From a wipe until the user asks for a scan, nothing is stored again.
  var isWiped = false
  /// Everyone with a name, the most often seen first.
  var names: [Person] = []
  /// Loaded while a search is typed.
  var vocabulary = Vocabulary()
  /// Loading it takes a core from the first keys of a search, so it is kept until the library changes.
  var isVocabularyCurrent = false
  /// Whether the cursor moves on after a rating or a mark.
  var advances = false
  /// The name of the one that photos were last put into.
  var lastAlbum: String?
  var lastExport: (form: PhotoExport.Form, keepsLocation: Bool)?
  /// Where the user last put files.
  var lastFolder: BytePath?
  let dataDirectory: BytePath
  let home: BytePath

  /// Between the tabs and the two lines at the bottom.
  var body: Rect { Rect(size).dropping(top: 1, bottom: 2) }

  /// With the home directory as `~`.
  func shortened(_ path: BytePath) -> String {
    path.isWithin(home) && home.bytes.count > 1
      ? "~\(BytePath(bytes: path.bytes.dropFirst(home.bytes.count)))" : "\(path)"
  }

  /// A path that the user typed.
  func expanded(_ text: String) -> BytePath {
    text == "~" || text.hasPrefix("~/") ? home + String(text.dropFirst()) : BytePath(text)
  }

  /// A file of this name in the folder that was last used, or else in this one.
  func suggestedPath(for name: String, orIn folder: BytePath?) -> String {
    ((lastFolder ?? folder).map { shortened($0 / name) } ?? name).printable
  }

  /// For the status line.
  func pathLine(_ item: Item) -> String {
    (shortened(item.path) + (item.isOffline ? " (offline)" : "")).truncated(to: size.width - 2, keepingEnd: true)
  }

  func key(_ action: Action, in scope: KeyScope = .everywhere) -> String {
    keymap.keyName(for: action, in: scope) ?? "(no key)"
  }

  /// The largest part of `area` that shows a picture of this size in proportion.
  func fit(_ picture: PixelSize, in area: Rect) -> Rect {
    let pixels = picture.fitted(in: PixelSize(width: area.width * cell.width, height: area.height * cell.height))
    return area.centred(
      Size(
        width: max(1, (pixels.width + cell.width / 2) / cell.width),
        height: max(1, (pixels.height + cell.height / 2) / cell.height)))
  }
}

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
  func bookmarkPlace(_ context: Context) -> Bookmark.Place?
  /// Called as data arrives, until it returns that it is there.
  mutating func go(to place: Bookmark.Place, _ context: Context) -> Bool
  /// The user has left a dialog without an answer.
  mutating func questionWasCancelled()
  /// No scan runs, no dialog is open, and every decision shows.
  mutating func rest(_ context: Context)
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
  mutating func rest(_ context: Context) {}
  mutating func questionWasCancelled() {}
  mutating func anticipate(name: String, of person: PersonID) {}
  func bookmarkPlace(_ context: Context) -> Bookmark.Place? { nil }
  mutating func go(to place: Bookmark.Place, _ context: Context) -> Bool { true }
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
