import Basics
import CSentencePiece
import Platform

/// Cuts text into the pieces of a SentencePiece model. Sound to share: encoding changes nothing in it.
package final class Tokenizer: @unchecked Sendable {
  private let handle: OpaquePointer

  /// Blocks.
  package init(_ path: BytePath) throws {
    let bytes = try File(reading: path).readAll(limit: 100_000_000)
    guard let handle = likeness_sp_load(bytes, bytes.count) else { throw Problem("\(path) is no SentencePiece model") }
    self.handle = handle
  }

  deinit { likeness_sp_free(handle) }

  /// What lies beyond the limit is left out.
  package func ids(of text: String, limit: Int) -> [Int] {
    var ids = [Int32](repeating: 0, count: limit)
    let count = likeness_sp_encode(handle, text, text.utf8.count, &ids, limit)
    return ids.prefix(count).map(Int.init)
  }
}
