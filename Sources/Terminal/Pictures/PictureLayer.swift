import Screen

/// Writes pictures into the rectangles that curses leaves blank: each once, and no more at a time than the link takes.
///
/// For each frame, call `beginFrame`, then `admit` for its pictures, and then `update`. Curses paints over the pictures
/// that leave. Only kitty's float above the text, and must be taken away.
package final class PictureLayer {
  private struct Entry: Equatable {
    let shown: ShownPicture
    /// How many of its pieces the terminal has.
    let pieceCount: Int

    var floatingIDs: [Int] {
      shown.pieces.prefix(pieceCount).compactMap(\.upload).filter { !$0.isForTmux }.map(\.id)
    }
  }

  /// Pixels that the terminal holds, for as long as we hold them too.
  private struct Stored {
    weak var upload: Kitty.Upload?
    let isForTmux: Bool
  }

  /// Curses repaints a run of unchanged cells shorter than this rather than step over it.
  private static let safeWidth = 10

  private var entries: [Entry] = []
  private var planned: [Entry] = []
  private var stored: [Int: Stored] = [:]
  private var allowance: Int = 0
  private var beginsOnlyWhole = false
  /// Whether a picture of this frame had to wait, or a part of one.
  package private(set) var isBehind = false

  package init() {}

  var holes: [Rect] { planned.map(\.shown.rect) }
  var hasChanges: Bool { planned != entries }

  /// - Parameters:
  ///   - allowance: In bytes. The last piece may go beyond it.
  ///   - beginsOnlyWhole: Whether to leave out a picture that does not fit, since it will be gone before it is complete.
  package func beginFrame(allowance: Int, beginsOnlyWhole: Bool = false) {
    self.allowance = allowance
    self.beginsOnlyWhole = beginsOnlyWhole
    planned = []
    isBehind = false
  }

  /// Returns whether the picture will be on the screen after this frame, at least in part.
  package func admit(_ shown: ShownPicture) -> Bool {
    var count = pieceCount(of: shown)
    let costs = costs(of: shown.pieces.dropFirst(count))
    let mayBegin = !beginsOnlyWhole || costs.reduce(0, +) <= max(allowance, 0)
    for cost in costs where count > 0 || mayBegin {
      guard allowance > 0 || cost == 0 else { break }
      allowance -= cost
      count += 1
    }
    isBehind = isBehind || count < shown.pieces.count
    if count > 0 { planned.append(Entry(shown: shown, pieceCount: count)) }
    return count > 0
  }

  /// Whether the terminal has only the top of it so far.
  package func isUnfinished(_ shown: ShownPicture) -> Bool {
    let count = pieceCount(of: shown)
    return count > 0 && count < shown.pieces.count
  }

  /// The bytes to write after curses has drawn. They leave the cursor and the attributes as they were.
  package func update(changedRows: Set<Int>) -> [UInt8] {
    var bytes = free { $0.upload == nil }
    let hidden = entries.filter { entry in !planned.contains { $0.shown == entry.shown } }.flatMap(\.floatingIDs)
    bytes += hidden.flatMap { Kitty.hide($0).utf8 }
    for entry in planned {
      let rect = entry.shown.rect
      let floating = entry.floatingIDs
      let wasLost =
        floating.isEmpty
        ? rect.width < Self.safeWidth && changedRows.contains { (rect.y..<rect.maxY).contains($0) }
        : floating.contains(where: hidden.contains)
      for piece in entry.shown.pieces.prefix(entry.pieceCount).dropFirst(wasLost ? 0 : pieceCount(of: entry.shown)) {
        bytes += write(piece, in: rect)
      }
    }
    entries = planned
    return bytes.isEmpty ? [] : "\u{1B}7".utf8 + bytes + "\u{1B}[m\u{1B}8".utf8
  }

  /// For when the screen is about to be cleared. Returns the bytes that remove what clearing would leave.
  package func reset() -> [UInt8] {
    entries = []
    return free { _ in true }
  }

  private func pieceCount(of shown: ShownPicture) -> Int { entries.first { $0.shown == shown }?.pieceCount ?? 0 }

  /// Placing pixels that the terminal holds is as cheap as text, and goes as freely.
  private func costs(of pieces: ArraySlice<EncodedPicture.Piece>) -> [Int] {
    var counted: Set<Int> = []
    return pieces.map { piece in
      guard let upload = piece.upload else { return piece.bytes.count }
      return stored[upload.id] == nil && counted.insert(upload.id).inserted ? upload.bytes.count : 0
    }
  }

  private func write(_ piece: EncodedPicture.Piece, in rect: Rect) -> [UInt8] {
    var bytes: [UInt8] = []
    if let upload = piece.upload, stored[upload.id] == nil {
      stored[upload.id] = Stored(upload: upload, isForTmux: upload.isForTmux)
      bytes += upload.bytes
    }
    bytes += "\u{1B}[\(rect.y + piece.row + 1);\(rect.x + piece.column + 1)H\u{1B}[m".utf8
    if let upload = piece.upload, !upload.isForTmux { bytes += upload.placement(rows: rect.height - piece.row).utf8 }
    return bytes + piece.bytes
  }

  private func free(where isUnwanted: (Stored) -> Bool) -> [UInt8] {
    let unwanted = stored.filter { isUnwanted($0.value) }
    for id in unwanted.keys { stored[id] = nil }
    return unwanted.flatMap { Kitty.free($0, forTmux: $1.isForTmux).utf8 }
  }
}
