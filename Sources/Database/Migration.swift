/// One step from an earlier storage format of a store to the next. Its text never changes once it is released.
package struct Migration: Sendable {
  /// The storage format that it leads to. All stores share this numbering, so a store skips the formats that left it
  /// unchanged.
  package let format: Int
  /// The value of SQLite's `user_version` after this step.
  package let fileVersion: Int
  package let script: String

  /// - Parameters:
  ///   - format: The storage format that it leads to.
  ///   - fileVersion: Files up to format 8 are stamped with a count of their own store's changes, which is given here.
  ///     Later files are stamped with their format.
  ///   - script: The SQL statements.
  package init(toFormat format: Int, stampedAs fileVersion: Int? = nil, _ script: String) {
    self.format = format
    self.fileVersion = fileVersion ?? format
    self.script = script
  }
}
