import Basics
import Model
import Screen

/// What the settings file decides about the browser.
package struct Preferences: Sendable {
  package static let tileHeights = 3...40
  package static let usualTileHeight = 11

  /// The available themes, starting with the one in use.
  package var themes = Theme.builtIn
  package var keymap = Keymap.standard
  /// The tile height. If it is nil, the height depends on the window.
  package var tileHeight: Int?
  package var advances = false

  package init() {}
}

/// The whole browser as a value. `update` changes it and `view` draws it; neither does any I/O.
package struct BrowserState: Sendable {
  var context: Context
  var tab = Tab.people
  var dialog: (any Dialog)?
  var notice: (text: String, role: Role)?
  /// One sentence for each piece of work that is waiting for another process.
  package internal(set) var waits: [String] = []
  /// The identity of the catalog that the pages were loaded from.
  var catalogIdentity: String?
  /// The requests whose answers are current, or on their way.
  var requested: Set<AnyRequest> = []
  /// The requests that were needed after the last event.
  var wanted: [AnyRequest] = []
  var typeAhead = TypeAhead() {
    didSet { (context.isCorrecting, context.correctionCount) = (typeAhead.isCorrecting, typeAhead.generation) }
  }
  /// The person who has just been named. More of their faces are offered, unless the user goes on to something else.
  var justNamed: PersonID?
  /// What scans have brought, until the user is not in the middle of something.
  var untoldArrivals: ArrivalReport?
  var untoldNews: News?
  var tour = Tour()
  private var stacks: [Tab: [any Page]] = [:]

  /// The positions of the bookmark that have not been reached yet.
  var pendingPositions: [Bookmark.Position] = []
  /// An action from the palette that waits for the data of the page that it has opened.
  var pendingAction: Action?
  var chosenTileHeight: Int?
  private let preferredTileHeight: Int?

  package init(_ preferences: Preferences, dataDirectory: BytePath, home: BytePath) {
    preferredTileHeight = preferences.tileHeight
    context = Context(themes: preferences.themes, keymap: preferences.keymap, dataDirectory: dataDirectory, home: home)
    context.advances = preferences.advances
    fitTiles()
  }

  /// Turns on the tips for someone who opens a library for the first time.
  package mutating func welcomeNewcomer() { tour.remaining = Tour.Step.allCases }

  /// Sets the tile height. A small window gets smaller tiles, since the usual size would leave room for only three
  /// faces.
  mutating func fitTiles() {
    context.tileHeight =
      chosenTileHeight ?? preferredTileHeight ?? (context.size.height < 30 ? 8 : Preferences.usualTileHeight)
  }

  /// Goes to the next tile size that makes a difference on this page.
  mutating func resizeTiles(toLarger: Bool) -> [Intent] {
    guard let grid = page as? any GridPage, case let present = grid.layout(context), present.count > 0 else {
      return [.explain("There are no tiles here to resize")]
    }
    var trial = context
    for height in toLarger ? GridLayout.tileHeights : GridLayout.tileHeights.reversed() {
      trial.tileHeight = height
      guard (grid.layout(trial).pictureHeight - present.pictureHeight).signum() == (toLarger ? 1 : -1) else { continue }
      (context.tileHeight, chosenTileHeight) = (height, height)
      return []
    }
    return [
      .explain(present.fitsWhole ? "These few tiles are sized to fill the screen" : "The tiles go no further that way")
    ]
  }

  /// Whether the browser wants `tick` events. If not, nothing happens until the user or the library does something.
  package var isAnimating: Bool { dialog == nil && (page as? any AnimatedPage)?.isAnimating == true }

  var stack: [any Page] {
    get { stacks[tab] ?? [tab.firstPage] }
    set { stacks[tab] = newValue }
  }

  var page: any Page {
    get { stack[stack.count - 1] }
    set { stack[stack.count - 1] = newValue }
  }

  /// Forgets everything that was loaded, none of which may stay after a wipe.
  mutating func forgetPages() {
    stacks = [:]
    untoldArrivals = nil
    untoldNews = nil
    if dialog is NewsDialog { dialog = nil }
    context.names = []
    context.lastAlbum = nil
    context.vocabulary = Vocabulary()
    context.isVocabularyCurrent = false
    requested = []
  }
}
