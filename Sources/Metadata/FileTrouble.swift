import Basics
import Media
import Platform

/// Why one file could not be read or decoded.
package enum FileTrouble: Error, Sendable {
  /// It no longer holds what the catalog says, or was written to meanwhile.
  case changed
  /// It is gone, or its disk is.
  case unreachable
  /// The system refused it, and its name promises no photo or video. It is tried again, but not listed as failed.
  case unread
  /// What may pass is tried again by the next scan, and the rest once the file changes.
  case failed(String, mayPass: Bool)

  /// Nil for an error that is not the file's own, and so would hit every file.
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

  /// Runs `body` on the file's version, and throws `changed` if anything wrote to the file meanwhile. That comes before
  /// an error of `body`, which the writing may have caused. Blocks.
  package static func whileUnchanged<Value>(_ path: BytePath, _ body: (_ version: Int) throws -> Value) throws -> Value
  {
    let version = try FileStatus(path).version
    return try whileUnchanged(path, since: version) { try body(version) }
  }

  /// The same, for work on what was read from that version.
  package static func whileUnchanged<Value>(_ path: BytePath, since version: Int, _ body: () throws -> Value) throws
    -> Value
  {
    let result = Result(catching: body)
    guard try FileStatus(path).version == version else { throw FileTrouble.changed }
    return try result.get()
  }
}
