import Screen

/// A page that responds to the mouse.
protocol ClickablePage: Page {
  /// Handles a click or a drag on a spot that `draw` has made a target.
  mutating func point(_ mouse: Mouse, at spot: Int, in rect: Rect, _ context: Context) -> [Intent]
}

/// A page that gets the wheel as it gets clicks. On other pages the wheel moves up and down.
protocol WheelPage: ClickablePage {}

/// A page with a text field of its own.
protocol TypingPage: Page {
  /// Gets all input before the keymap does. Return nil to pass it on, as when the field is closed.
  mutating func type(_ input: Input, _ context: Context) -> [Intent]?
  /// Draws the field, if it is open, over the status line and the footer.
  func drawField(on canvas: inout Canvas, _ context: Context)
}

/// A page that the next start of the browser returns to.
protocol BookmarkedPage: Page {
  /// Returns the user's position, or nil if the page is not worth returning to in its present state.
  func bookmarkPosition(_ context: Context) -> Bookmark.Position?
  /// Moves toward a position, and returns whether it is there. It is called again after each answer until it is.
  mutating func go(to position: Bookmark.Position, _ context: Context) -> Bool
}

/// A page that changes as time passes.
protocol AnimatedPage: Page {
  /// Whether the page wants `advance` to be called at present.
  var isAnimating: Bool { get }
  mutating func advance(by seconds: Double)
}

/// A page that plays a video. The browser keeps the sound in step with it.
protocol PlayingPage: AnimatedPage {
  var playback: Playback { get }
  /// Whether the page is changing to another video. Keys wait meanwhile, so that none acts on the wrong one.
  var isChangingVideo: Bool { get }
}
