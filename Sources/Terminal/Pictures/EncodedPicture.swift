/// A picture as the bytes that make the terminal show it.
package final class EncodedPicture: Sendable {
  /// Bytes to write with the cursor on a cell, counted from the picture's corner.
  package struct Piece: Sendable {
    package var column = 0
    package var row = 0
    package var bytes: [UInt8]
  }

  package let pieces: [Piece]
  /// What the terminal must have been sent once before the pieces mean anything.
  let upload: Kitty.Upload?
  package let byteCount: Int

  init(_ pieces: [Piece], upload: Kitty.Upload? = nil) {
    self.pieces = pieces
    self.upload = upload
    byteCount = pieces.reduce(upload?.bytes.count ?? 0) { $0 + $1.bytes.count }
  }

  deinit { if let upload { Kitty.release(upload.id) } }
}
