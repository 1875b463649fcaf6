import Basics
import CSQLite

/// A prepared statement. It remembers where each named column is, so that a name is looked up for the first row only.
final class Statement {
  let handle: OpaquePointer
  private let path: BytePath
  /// The names are string literals, so their addresses identify them, and are quicker to compare than their text.
  private var knownColumns: [(name: UnsafePointer<UInt8>, index: Int32)] = []

  init(_ handle: OpaquePointer, in path: BytePath) {
    self.handle = handle
    self.path = path
  }

  deinit { sqlite3_finalize(handle) }

  func index(of name: StaticString) throws -> Int32 {
    let address = name.utf8Start
    for known in knownColumns where known.name == address { return known.index }
    let matches = (0..<sqlite3_column_count(handle)).filter {
      String(cString: sqlite3_column_name(handle, $0)) == name.description
    }
    guard matches.count == 1 else { throw mistake("it has \(matches.count) columns called “\(name)”") }
    knownColumns.append((address, matches[0]))
    return matches[0]
  }

  func mistake(_ finding: String) -> DatabaseError {
    DatabaseError(path: path, kind: .other, cause: "a row cannot be read, since \(finding)")
  }
}
