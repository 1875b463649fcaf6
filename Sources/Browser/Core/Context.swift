import Basics
import Model
import Screen

/// The state that all pages share.
package struct Context: Sendable {
  enum Analysis: Equatable { case opening, notAgreed, agreed, paused, blocked(Obstacle) }

  var size = Size(width: 80, height: 24)
  var cell = PixelSize(width: 10, height: 20)
  /// The available themes, starting with the one in use.
  var themes: [Theme]
  var keymap: Keymap
  /// A picture's height in a grid, in rows.
  var tileHeight = Preferences.usualTileHeight
  var analysis = Analysis.opening
  var progress: ScanProgress?
  var exportProgress: ScanProgress?
  var hasFolders = true
  var sound = SoundState()
  /// Whether the library has been wiped. Nothing is then stored again until the user asks for a scan.
  var isWiped = false
  /// Whether a correction is being stored, and how many have ended.
  var isCorrecting = false
  var correctionCount = 0
  /// Everyone who has a name, starting with those seen most often.
  var names: [Person] = []
  /// The words that complete a search. They are loaded while one is typed.
  var vocabulary = Vocabulary()
  /// Whether `vocabulary` is up to date. Loading it slows the first keys of a search, so it is kept until the library
  /// changes.
  var isVocabularyCurrent = false
  /// Whether the cursor moves on after a pick.
  var advances = false
  /// The name of the album that photos were last added to.
  var lastAlbum: String?
  var lastExport: (form: PhotoExport.Form, dropsLocation: Bool)?
  /// The folder that the user last exported or copied to.
  var lastFolder: BytePath?
  /// A line for a newcomer, which stands above the status line.
  var tip: String?
  let dataDirectory: BytePath
  let home: BytePath

  /// The area between the tabs and the lines at the bottom.
  var body: Rect { Rect(size).dropping(top: 1, bottom: tip == nil ? 2 : 3) }

  /// Returns whether an answer was asked for after the last correction was stored.
  func isCurrent(_ answer: Answer) -> Bool { !isCorrecting && answer.request.generation == correctionCount }

  /// Returns a path for display, with the home directory as `~`.
  func shortened(_ path: BytePath) -> String {
    path.isWithin(home) && home.bytes.count > 1
      ? "~\(BytePath(bytes: path.bytes.dropFirst(home.bytes.count)))" : "\(path)"
  }

  /// Returns the path that the user typed, with `~` expanded.
  func expanded(_ text: String) -> BytePath {
    text == "~" || text.hasPrefix("~/") ? home + String(text.dropFirst()) : BytePath(text)
  }

  /// Suggests a path for a file of this name, in the folder that was last used, or else in `folder`.
  func suggestedPath(for name: String, orIn folder: BytePath?) -> String {
    ((lastFolder ?? folder).map { shortened($0 / name) } ?? name).printable
  }

  /// Returns an item's path, shortened to fit the status line.
  func pathLine(_ item: Item) -> String {
    (shortened(item.path) + (item.isOffline ? " (offline)" : "")).truncated(to: size.width - 2, keepingEnd: true)
  }

  func key(_ action: Action, in scope: KeyScope = .everywhere) -> String {
    keymap.binding(for: action, in: scope).map(keymap.spelling) ?? "(no key)"
  }

  /// Returns the largest part of `area` that has the picture's proportions.
  func fit(_ picture: PixelSize, in area: Rect) -> Rect {
    let pixels = picture.fitted(in: PixelSize(width: area.width * cell.width, height: area.height * cell.height))
    return area.centred(
      Size(
        width: max(1, (pixels.width + cell.width / 2) / cell.width),
        height: max(1, (pixels.height + cell.height / 2) / cell.height)))
  }
}
