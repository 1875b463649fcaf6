import Basics
import CSentencePiece
import Platform

/// Splits text into the tokens of a SentencePiece model. It is safe to share because encoding does not change it.
package final class Tokenizer: @unchecked Sendable {
  private let handle: OpaquePointer

  /// Loads a SentencePiece model. Blocks.
  package init(_ path: BytePath) throws {
    let bytes = try File(reading: path).readAll(limit: 100_000_000)
    guard let handle = likeness_sp_load(bytes, bytes.count) else {
      throw Problem("\(path) is not a SentencePiece model")
    }
    self.handle = handle
  }

  deinit { likeness_sp_free(handle) }

  /// Returns the IDs of the first `limit` tokens of the text.
  package func ids(of text: String, limit: Int) -> [Int] {
    var ids = [Int32](repeating: 0, count: limit)
    let count = likeness_sp_encode(handle, text, text.utf8.count, &ids, limit)
    return ids.prefix(count).map(Int.init)
  }
}
