import Basics
import Media
import Platform

/// Why one file could not be read or decoded.
package enum FileTrouble: Error, Sendable {
  /// The file no longer holds what the catalog says, or was written to while it was read.
  case changed
  /// The file is gone, or its disk is.
  case unreachable
  /// The system refused to read the file, and its name does not suggest a photo or a video. It is tried again, but is
  /// not listed as failed.
  case unread
  /// The file could not be used. If the cause may pass, the next scan tries again. Otherwise the file is tried again
  /// only once it changes.
  case failed(String, mayPass: Bool)

  /// Returns nil for an error that this file did not cause, and that would therefore affect every file.
  package init?(_ error: any Error, with path: BytePath) {
    switch error {
    case let trouble as FileTrouble: self = trouble
    case let error as MediaError: self = .failed(error.cause, mayPass: error.mayPass)
    case let error as SystemError where error.path == path:
      self = error.isUnreachable ? .unreachable : .failed(error.cause, mayPass: true)
    default: return nil
    }
  }

  /// Whether the list of files is out of date.
  package var needsListing: Bool {
    switch self {
    case .changed, .unreachable: true
    case .unread, .failed: false
    }
  }

  /// Runs `body` with the file's version, and throws `changed` if anything wrote to the file meanwhile. That takes
  /// priority over an error from `body`, which the writing may have caused. It blocks.
  package static func whileUnchanged<Value>(_ path: BytePath, _ body: (_ version: Int) throws -> Value) throws -> Value
  {
    let version = try FileStatus(path).version
    return try whileUnchanged(path, since: version) { try body(version) }
  }

  /// Runs `body`, and throws `changed` if the file no longer has the given version afterwards. It blocks.
  package static func whileUnchanged<Value>(_ path: BytePath, since version: Int, _ body: () throws -> Value) throws
    -> Value
  {
    let result = Result(catching: body)
    guard try FileStatus(path).version == version else { throw FileTrouble.changed }
    return try result.get()
  }
}
