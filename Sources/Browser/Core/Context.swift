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
  var lastExport: (form: PhotoExport.Form, dropsLocation: Bool)?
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
