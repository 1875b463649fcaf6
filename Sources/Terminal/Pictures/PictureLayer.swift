import Screen

/// Writes pictures into the rectangles that curses leaves blank. It sends each picture once, and no more bytes at a
/// time than the connection can take.
///
/// Pictures bypass curses because their colours would need an unlimited number of colour pairs.
///
/// For each frame, call `beginFrame`, then `admit` for each picture, and then `update`. Curses paints over a picture
/// that is no longer shown. Only kitty's pictures float above the text, and must be removed explicitly.
package final class PictureLayer {
  private struct Entry: Equatable {
    let shown: ShownPicture
    /// How many of the picture's pieces the terminal has received.
    let pieceCount: Int

    var floatingIDs: [Int] {
      shown.pieces.prefix(pieceCount).compactMap(\.upload).filter { !$0.isForTmux }.map(\.id)
    }
  }

  /// Pixels that the terminal holds. They are freed there once this process drops the upload.
  private struct Stored {
    weak var upload: Kitty.Upload?
    let isForTmux: Bool
  }

  private var entries: [Entry] = []
  private var planned: [Entry] = []
  private var labels: [Label] = []
  private var plannedLabels: [Label] = []
  private var stored: [Int: Stored] = [:]
  /// The bytes that free pixels in the terminal. They are sent before anything else in the next update.
  private var freeing: [UInt8] = []
  private var allowance: Int = 0
  private var beginsOnlyWhole = false
  /// Whether any part of a picture in this frame had to wait for a later one.
  package private(set) var isBehind = false

  package init() {}

  var holes: [Rect] { planned.map(\.shown.rect) }
  var hasChanges: Bool { planned != entries || plannedLabels != labels }

  /// - Parameter allowance: How many bytes may be sent. The last piece may exceed it.
  /// - Parameter beginsOnlyWhole: Whether to leave out a picture that does not fit the allowance, because it would be
  ///   replaced before it is complete.
  package func beginFrame(allowance: Int, beginsOnlyWhole: Bool = false) {
    self.allowance = allowance
    self.beginsOnlyWhole = beginsOnlyWhole
    planned = []
    plannedLabels = []
    isBehind = false
    guard stored.values.contains(where: { $0.upload == nil }) else { return }
    // When kitty before 0.38.1 frees one picture, it also frees every other that is not on the screen. Freeing those
    // too leaves all terminals with the same pictures. Inside tmux, a picture always counts as on the screen.
    let floating = Set(entries.flatMap(\.floatingIDs))
    freeing += free { stored in stored.upload.map { !$0.isForTmux && !floating.contains($0.id) } ?? true }
  }

  /// Plans to send as much of a picture as is allowed. Returns whether any of it will be on the screen after this
  /// frame.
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

  /// Plans to write text on a picture of this frame. With nil, the text of the last frame stays.
  package func label(with latest: [Label]?) { plannedLabels += latest ?? labels }

  /// Returns whether the terminal has received only the top of the picture so far.
  package func isUnfinished(_ shown: ShownPicture) -> Bool {
    let count = pieceCount(of: shown)
    return count > 0 && count < shown.pieces.count
  }

  /// Returns the bytes to write after curses has drawn. They leave the cursor and the attributes as they were.
  package func update(
    after changes: TextChanges = TextChanges(), depth: ColourDepth = .truecolor, isUnicode: Bool = true
  ) -> [UInt8] {
    var bytes = exchange(&freeing, with: [])
    let labelsMoved = labels.map(\.rect) != plannedLabels.map(\.rect)
    let hidden = entries.filter { entry in
      !planned.contains { $0.shown == entry.shown } || (entry.shown.isUnderText && labelsMoved)
    }.flatMap(\.floatingIDs)
    bytes += hidden.flatMap { Kitty.hide($0).utf8 }
    // Curses has painted over the labels that are no longer on a picture.
    let gone = labels.filter { old in
      !plannedLabels.contains { $0.rect == old.rect }
        && planned.contains { $0.shown.isUnderText && $0.shown.rect.intersection(old.rect) == old.rect }
    }
    bytes += gone.flatMap(\.erasure)
    for entry in planned {
      let rect = entry.shown.rect
      let floating = entry.floatingIDs
      let wasLost =
        floating.isEmpty
        ? changes.mayHaveErased(rect) || (entry.shown.isUnderText && !gone.isEmpty)
        : floating.contains(where: hidden.contains)
      for piece in entry.shown.pieces.prefix(entry.pieceCount).dropFirst(wasLost ? 0 : pieceCount(of: entry.shown)) {
        bytes += write(piece, of: entry.shown)
      }
    }
    let written = bytes.isEmpty ? plannedLabels.filter { !labels.contains($0) } : plannedLabels
    bytes += written.flatMap { $0.bytes(depth: depth, isUnicode: isUnicode) }
    entries = planned
    labels = plannedLabels
    return bytes.isEmpty ? [] : "\u{1B}7".utf8 + bytes + "\u{1B}[m\u{1B}8".utf8
  }

  /// Forgets all pictures before the screen is cleared. Returns the bytes that remove those that clearing would leave.
  package func reset() -> [UInt8] {
    entries = []
    labels = []
    return exchange(&freeing, with: []) + free { _ in true }
  }

  private func pieceCount(of shown: ShownPicture) -> Int { entries.first { $0.shown == shown }?.pieceCount ?? 0 }

  /// Returns the bytes that each piece counts for. Placing pixels that the terminal already holds is as cheap as text,
  /// and counts for nothing.
  private func costs(of pieces: ArraySlice<EncodedPicture.Piece>) -> [Int] {
    var counted: Set<Int> = []
    return pieces.map { piece in
      guard let upload = piece.upload else { return piece.bytes.count }
      return stored[upload.id] == nil && counted.insert(upload.id).inserted ? upload.bytes.count : 0
    }
  }

  private func write(_ piece: EncodedPicture.Piece, of shown: ShownPicture) -> [UInt8] {
    let rect = shown.rect
    var bytes: [UInt8] = []
    if let upload = piece.upload, stored[upload.id] == nil {
      stored[upload.id] = Stored(upload: upload, isForTmux: upload.isForTmux)
      bytes += upload.bytes
    }
    if let upload = piece.upload, !upload.isForTmux {
      let area = rect.dropping(left: piece.column, top: piece.row)
      return bytes + upload.placement(in: area, around: plannedLabels.map(\.rect)).utf8
    }
    return bytes + "\u{1B}[\(rect.y + piece.row + 1);\(rect.x + piece.column + 1)H\u{1B}[m".utf8 + piece.bytes
  }

  private func free(where isUnwanted: (Stored) -> Bool) -> [UInt8] {
    let unwanted = stored.filter { isUnwanted($0.value) }
    for id in unwanted.keys { stored[id] = nil }
    return unwanted.flatMap { Kitty.free($0, forTmux: $1.isForTmux).utf8 }
  }
}
