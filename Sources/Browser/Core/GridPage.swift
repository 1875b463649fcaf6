import Screen

/// A page of tiles. Moving, selecting, the mouse and drawing work the same way on all such pages.
protocol GridPage: ClickablePage {
  associatedtype Element: Identifiable & Sendable where Element.ID: Sendable

  var grid: Grid<Element> { get set }
  func layout(_ context: Context) -> GridLayout
  /// Returns the element at an index, or nil if it is not loaded yet.
  func element(at index: Int) -> Element?
  func tile(for element: Element) -> Tile
  /// Gets every action first. Return nil to leave it to the grid.
  mutating func performOnPage(_ action: Action, _ context: Context) -> [Intent]?
  /// Gets the actions that the grid does not handle, with the element under the cursor.
  mutating func perform(_ action: Action, on element: Element, _ context: Context) -> [Intent]?
  /// Is called when the user has moved the cursor, with a key or the mouse.
  mutating func cursorMoved()
}

extension GridPage {
  var current: Element? { element(at: grid.cursor) }

  mutating func performOnPage(_ action: Action, _ context: Context) -> [Intent]? { nil }
  mutating func perform(_ action: Action, on element: Element, _ context: Context) -> [Intent]? { nil }
  mutating func cursorMoved() {}

  mutating func perform(_ action: Action, _ context: Context) -> [Intent]? {
    let isSecondStepBack = grid.selection.begin(action)
    if let intents = performOnPage(action, context) { return intents }
    if action == .back {
      guard !grid.selection.isEmpty else { return nil }
      guard isSecondStepBack else {
        return [.note("\(grid.selection.note)\(context.key(.back)) again clears the selection")]
      }
      grid.selection = Selection()
      return []
    }
    if grid.move(action, layout(context)) {
      cursorMoved()
      return []
    }
    guard let current else { return nil }
    guard action == .select else { return perform(action, on: current, context) }
    grid.selection.toggle(current)
    return perform(.right, context)
  }

  mutating func point(_ mouse: Mouse, at spot: Int, in rect: Rect, _ context: Context) -> [Intent] {
    if mouse.kind == .click {
      grid.put(at: spot, layout(context))
      cursorMoved()
    }
    return mouse.kind == .doubleClick ? perform(.open, context) ?? [] : []
  }

  /// Restores the selection that an action took, after the user has cancelled its dialog.
  mutating func restoreSelection() { grid.selection.giveBack() }

  /// Returns the selection and clears it. If nothing is selected, it returns the element under the cursor.
  mutating func takeChosen() -> [Element] { grid.selection.take(or: current) }

  func tile(at index: Int) -> Tile? {
    guard let element = element(at: index) else { return nil }
    var tile = tile(for: element)
    tile.isSelected = tile.isSelected || grid.selection.contains(element)
    return tile
  }

  func drawGrid(on canvas: inout Canvas, _ context: Context) {
    grid.draw(on: &canvas, layout(context), tile: tile(at:))
  }
}
