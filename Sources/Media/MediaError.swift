import Basics
import Platform

/// A file that cannot be read as a picture or a video.
package struct MediaError: Error, CustomStringConvertible {
  package let path: BytePath
  package let cause: String
  /// Whether the machine lacks something, such as memory or a codec, so that a later try may succeed.
  package let mayPass: Bool

  package init(_ path: BytePath, _ cause: String, mayPass: Bool = false) {
    self.path = path
    self.cause = cause
    self.mayPass = mayPass
  }

  package var description: String { "cannot read \(path): \(cause)" }

  /// Runs `body`, and adds the file's name to any `Problem` that it throws. The file is also noted in the
  /// `WorkJournal`, in case `body` crashes.
  package static func naming<Result>(_ path: BytePath, _ body: () throws -> Result) throws -> Result {
    do {
      return try WorkJournal.working(on: path, body)
    } catch let problem as Problem {
      throw MediaError(path, problem.description, mayPass: problem.mayPass)
    }
  }
}

/// Unwraps the result of a C call that fails only when memory runs out.
func allocated<Value>(_ value: Value?) throws -> Value {
  guard let value else { throw Problem.outOfMemory }
  return value
}
