import Screen

/// The cells that curses has just painted anew, either for their text or because a picture came or went.
package struct TextChanges {
  /// Curses repaints a run of unchanged cells that is shorter than this instead of skipping it.
  private static let shortestSkip = 10

  private var columnsByRow: [Int: [Int]] = [:]

  package init(_ cells: [Position] = []) {
    for cell in cells { columnsByRow[cell.y, default: []].append(cell.x) }
  }

  /// Returns whether curses may have painted over a picture, on its way between the changes on both sides of it.
  func mayHaveErased(_ rect: Rect) -> Bool {
    rect.width < Self.shortestSkip
      && (rect.y..<rect.maxY).contains { y in
        let columns = columnsByRow[y] ?? []
        return columns.contains { (rect.maxX - Self.shortestSkip..<rect.x).contains($0) }
          && columns.contains { $0 >= rect.maxX }
      }
  }
}
