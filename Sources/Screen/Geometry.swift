/// A width and a height in cells.
package struct Size: Hashable, Sendable {
  package var width: Int
  package var height: Int

  package init(width: Int, height: Int) {
    self.width = max(width, 0)
    self.height = max(height, 0)
  }
}

/// The column and the row of a cell, counted from 0 at the top left.
package struct Position: Hashable, Sendable {
  package var x: Int
  package var y: Int

  package init(x: Int, y: Int) {
    self.x = x
    self.y = y
  }
}

/// A rectangle of cells.
package struct Rect: Hashable, Sendable {
  package let x: Int
  package let y: Int
  package let width: Int
  package let height: Int

  package init(x: Int = 0, y: Int = 0, width: Int, height: Int) {
    self.x = x
    self.y = y
    self.width = max(width, 0)
    self.height = max(height, 0)
  }

  package init(_ size: Size) { self.init(width: size.width, height: size.height) }

  /// One past the last column.
  package var maxX: Int { x + width }
  /// One past the last row.
  package var maxY: Int { y + height }
  package var size: Size { Size(width: width, height: height) }
  package var isEmpty: Bool { width == 0 || height == 0 }

  package func contains(_ position: Position) -> Bool {
    (x..<maxX).contains(position.x) && (y..<maxY).contains(position.y)
  }

  package func intersection(_ other: Rect) -> Rect {
    let left = max(x, other.x)
    let top = max(y, other.y)
    return Rect(x: left, y: top, width: min(maxX, other.maxX) - left, height: min(maxY, other.maxY) - top)
  }

  /// Returns what is left above, beside and below another rectangle, as up to four rectangles.
  package func parts(around other: Rect) -> [Rect] {
    let gap = intersection(other)
    guard !gap.isEmpty else { return isEmpty ? [] : [self] }
    let band = Rect(x: x, y: gap.y, width: width, height: gap.height)
    return [
      dropping(bottom: maxY - gap.y), band.dropping(right: maxX - gap.x), band.dropping(left: gap.maxX - x),
      dropping(top: gap.maxY - y),
    ].filter { !$0.isEmpty }
  }

  package func inset(x across: Int = 0, y down: Int = 0) -> Rect {
    dropping(left: across, right: across, top: down, bottom: down)
  }

  package func dropping(left: Int = 0, right: Int = 0, top: Int = 0, bottom: Int = 0) -> Rect {
    Rect(x: x + left, y: y + top, width: width - left - right, height: height - top - bottom)
  }

  /// Returns one row of the rectangle, counted from its top. The result is empty if there is no such row.
  package func row(_ number: Int) -> Rect {
    Rect(x: x, y: y + number, width: width, height: (0..<height).contains(number) ? 1 : 0)
  }

  /// Returns a rectangle of this size in the middle of this one, shrunk if it does not fit.
  package func centred(_ size: Size) -> Rect {
    let across = min(size.width, width)
    let down = min(size.height, height)
    return Rect(x: x + (width - across) / 2, y: y + (height - down) / 2, width: across, height: down)
  }
}
