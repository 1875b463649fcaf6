/// A picture as the bytes that make the terminal show it.
package final class EncodedPicture: Sendable {
  /// Bytes to write with the cursor on a cell, counted from the picture's corner. Keys are answered between pieces.
  package struct Piece: Sendable {
    package var column = 0
    package var row = 0
    package var bytes: [UInt8] = []
    /// What the terminal must have been sent once before the piece means anything.
    var upload: Kitty.Upload?
  }

  /// From the top down.
  package let pieces: [Piece]
  /// What keeping it costs: its bytes here, or its pixels in the terminal, which drops pictures when it has too many.
  package let weight: Int

  init(_ pieces: [Piece]) {
    self.pieces = pieces
    var counted: Set<Int> = []
    let uploads = pieces.compactMap(\.upload).filter { counted.insert($0.id).inserted }
    weight = pieces.reduce(0) { $0 + $1.bytes.count } + uploads.reduce(0) { $0 + $1.weight }
  }
}
