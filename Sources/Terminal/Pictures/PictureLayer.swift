import Screen

package struct ShownPicture: Equatable {
  package let picture: EncodedPicture
  package let rect: Rect

  package init(_ picture: EncodedPicture, in rect: Rect) {
    self.picture = picture
    self.rect = rect
  }

  package static func == (left: Self, right: Self) -> Bool { left.picture === right.picture && left.rect == right.rect }
}

/// Writes pictures into the rectangles that curses leaves blank, each once.
///
/// Curses paints over those that leave. Only kitty's float above the text, and must be taken away.
package struct PictureLayer {
  /// A picture whose pixels the terminal holds, for as long as we hold it too.
  private struct Stored {
    weak var picture: EncodedPicture?
    let isForTmux: Bool
  }

  /// Curses repaints a run of unchanged cells shorter than this rather than step over it.
  private static let safeWidth = 10

  package private(set) var shown: [ShownPicture] = []
  private var stored: [Int: Stored] = [:]

  package init() {}

  /// The bytes to write after curses has drawn. They leave the cursor and the attributes as they were.
  package mutating func update(to wanted: [ShownPicture], textChanged: Bool) -> [UInt8] {
    func floatingID(_ entry: ShownPicture) -> Int? { entry.picture.upload.flatMap { $0.isForTmux ? nil : $0.id } }

    var bytes = free { $0.picture == nil }
    for entry in wanted {
      guard let upload = entry.picture.upload, stored[upload.id] == nil else { continue }
      stored[upload.id] = Stored(picture: entry.picture, isForTmux: upload.isForTmux)
      bytes += upload.bytes
    }
    let hidden = shown.filter { !wanted.contains($0) }.compactMap(floatingID)
    bytes += hidden.flatMap { Kitty.hide($0).utf8 }
    for entry in wanted {
      let wasLost = floatingID(entry).map(hidden.contains) ?? (textChanged && entry.rect.width < Self.safeWidth)
      guard wasLost || !shown.contains(entry) else { continue }
      for piece in entry.picture.pieces where piece.row < entry.rect.height {
        bytes += "\u{1B}[\(entry.rect.y + piece.row + 1);\(entry.rect.x + piece.column + 1)H\u{1B}[m".utf8
        bytes += piece.bytes
      }
    }
    shown = wanted
    return bytes.isEmpty ? [] : "\u{1B}7".utf8 + bytes + "\u{1B}[m\u{1B}8".utf8
  }

  /// For when the screen is about to be cleared. Returns the bytes that remove what clearing would leave.
  package mutating func reset() -> [UInt8] {
    shown = []
    return free { _ in true }
  }

  private mutating func free(where isUnwanted: (Stored) -> Bool) -> [UInt8] {
    let unwanted = stored.filter { isUnwanted($0.value) }
    for id in unwanted.keys { stored[id] = nil }
    return unwanted.flatMap { Kitty.free($0, forTmux: $1.isForTmux).utf8 }
  }
}
