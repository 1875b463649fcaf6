/// A picture as the bytes that make the terminal show it.
package final class EncodedPicture: Sendable {
  /// Bytes to write with the cursor on a given cell, counted from the picture's top left corner. The browser can
  /// respond to keys between two pieces.
  package struct Piece: Sendable {
    package var column = 0
    package var row = 0
    package var bytes: [UInt8] = []
    /// Pixels that must have been sent to the terminal once before this piece can be shown.
    var upload: Kitty.Upload?
  }

  /// The pieces, from the top down.
  package let pieces: [Piece]
  /// The cost of caching the picture: its bytes here, or its pixels in the terminal, which drops pictures when it holds
  /// too many.
  package let weight: Int

  init(_ pieces: [Piece]) {
    self.pieces = pieces
    var counted: Set<Int> = []
    let uploads = pieces.compactMap(\.upload).filter { counted.insert($0.id).inserted }
    weight = pieces.reduce(0) { $0 + $1.bytes.count } + uploads.reduce(0) { $0 + $1.weight }
  }
}
