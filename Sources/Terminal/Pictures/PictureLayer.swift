import Screen

package struct ShownPicture: Equatable {
  package let picture: EncodedPicture
  package let rect: Rect

  package init(_ picture: EncodedPicture, in rect: Rect) { (self.picture, self.rect) = (picture, rect) }

  package static func == (left: Self, right: Self) -> Bool { left.picture === right.picture && left.rect == right.rect }
}

/// Writes pictures into the rectangles that curses leaves blank, each once. Curses paints over those that leave.
package struct PictureLayer {
  /// Curses repaints a run of unchanged cells shorter than this rather than step over it.
  private static let safeWidth = 10
  private var shown: [ShownPicture] = []

  package init() {}

  /// The bytes to write after curses has drawn. They leave the cursor and the attributes as they were.
  package mutating func update(to wanted: [ShownPicture], textChanged: Bool) -> [UInt8] {
    var bytes: [UInt8] = []
    for entry in wanted where !shown.contains(entry) || (textChanged && entry.rect.width < Self.safeWidth) {
      for (row, content) in entry.picture.rows.prefix(entry.rect.height).enumerated() {
        bytes += "\u{1B}[\(entry.rect.y + row + 1);\(entry.rect.x + 1)H\u{1B}[m".utf8
        bytes += content
      }
    }
    shown = wanted
    return bytes.isEmpty ? [] : "\u{1B}7".utf8 + bytes + "\u{1B}[m\u{1B}8".utf8
  }

  /// For when the screen is about to be cleared. Returns the bytes that remove what clearing would leave.
  package mutating func reset() -> [UInt8] {
    shown = []
    return []
  }
}
