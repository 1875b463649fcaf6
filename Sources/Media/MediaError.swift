import Basics
import Platform

/// A file that cannot be read as a picture or a video.
package struct MediaError: Error, CustomStringConvertible {
  package let path: BytePath
  package let cause: String

  package init(_ path: BytePath, _ cause: String) { (self.path, self.cause) = (path, cause) }

  package var description: String { "cannot read \(path): \(cause)" }

  /// Gives the problems that `body` throws the name of the file, and notes the file in case `body` crashes.
  package static func naming<Result>(_ path: BytePath, _ body: () throws -> Result) throws -> Result {
    do {
      return try WorkJournal.working(on: path, body)
    } catch let problem as Problem {
      throw MediaError(path, problem.description)
    }
  }
}

/// For what a C library returns from a call that fails only without memory.
func allocated<Value>(_ value: Value?) throws -> Value {
  guard let value else { throw Problem("out of memory") }
  return value
}
