import Basics
import CSQLite

package struct DatabaseError: Error, CustomStringConvertible {
  package enum Kind: Sendable {
    case damaged, fromLaterRelease, foreign
    /// Another process keeps the file locked.
    case busy
    /// The disk is full or read-only, or fails.
    case unwritable
    case other
  }

  package let path: BytePath
  package let kind: Kind
  package let cause: String

  package var description: String { "cannot use \(path): \(cause)" }

  init(path: BytePath, kind: Kind, cause: String) {
    self.path = path
    self.kind = kind
    self.cause = cause
  }

  init(path: BytePath, code: Int32, message: String) {
    switch code & 0xFF {
    case SQLITE_CORRUPT, SQLITE_NOTADB: self.init(path: path, kind: .damaged, cause: "it is damaged (\(message))")
    case SQLITE_FULL: self.init(path: path, kind: .unwritable, cause: "the disk is full")
    case SQLITE_READONLY: self.init(path: path, kind: .unwritable, cause: "it or its directory is read-only")
    case SQLITE_CANTOPEN, SQLITE_IOERR: self.init(path: path, kind: .unwritable, cause: message)
    case SQLITE_BUSY: self.init(path: path, kind: .busy, cause: "it is locked by \(BusyHandler.culprit(at: path))")
    default: self.init(path: path, kind: .other, cause: message)
    }
  }
}
