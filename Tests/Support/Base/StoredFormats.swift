import Basics

extension Sandbox {
  /// Makes the data directory a copy of the one that was saved in a storage format.
  package func copyFixture(_ format: Int) throws {
    try Program.tool("cp -r", Checkout.root / "Tests/Fixtures/format-\(format)", data)
  }
}

/// Returns what the sqlite3 program prints for a statement or a dot command, without changing the store.
package func dump(_ store: BytePath, _ what: String) throws -> String {
  try Program.tool("sqlite3 -readonly", store, [what]).output
}
