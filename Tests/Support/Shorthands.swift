import Basics
import Library
import Media
import Model
import Platform

extension PhotoLibrary {
  /// The best first, with the long shots.
  package func questions(limit: Int) async throws -> [Question] {
    try await questionQueue(limit: limit, withLongShots: true).questions
  }
}

extension Photo {
  /// Opens the file and decodes it. Blocks.
  package static func decode(_ path: BytePath, longSide side: Int, cancellation: Cancellation) throws -> Bitmap {
    try open(path, cancellation: cancellation) { try $0.decode(longSide: side) }
  }
}
