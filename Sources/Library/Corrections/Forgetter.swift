import Database
import MediaAnalysis

/// Removes one person for good.
struct Forgetter {
  let stores: Stores

  /// Inside `editingNames`.
  func forget(_ person: Group) async throws -> String {
    try await stores.changeNames { connection in
      var editor = Editor(connection)
      try editor.keep(person)
      let contents: [String] = try connection.values("SELECT content FROM anchor WHERE person = \(person.id)")
      let ids: SQL = "(SELECT id FROM person WHERE \(person.id) IN (id, merged_into))"
      try connection.run(
        "DELETE FROM rejection WHERE person = \(person.id) OR anchor IN (SELECT id FROM anchor WHERE person = \(person.id))"
      )
      try connection.run("UPDATE anchor SET person = NULL, status = 'forgotten' WHERE person = \(person.id)")
      try connection.run("DELETE FROM apart WHERE \(person.id) IN (one, other)")
      try connection.run("DELETE FROM tag_name WHERE person IN \(sql: ids)")
      try connection.run("DELETE FROM person WHERE id IN \(sql: ids)")
      // Any step may hold one of their names, also one that they had earlier.
      try connection.run("DELETE FROM step")
      try connection.run("UPDATE state SET unfinished = 'forget'")
      return ((), Set(contents))
    }
    try await removeTraces()
    return "Forgot the person, and erased their faces"
  }

  /// Also after a process was killed in the middle of it.
  func removeTraces() async throws {
    try await eraseFaces()
    try await Backups(stores: stores).removeAll()
    try await stores.catalog.compact()
    try await stores.names.compact()
    try await stores.names.write { try $0.run("UPDATE state SET unfinished = NULL") }
    try await Backups(stores: stores).update()
  }

  /// A scan after a wipe finds the faces again, and they are erased again.
  func eraseFaces() async throws {
    let condition: SQL = "status IN ('not-a-face', 'forgotten') AND status = 'forgotten'"
    let ids: [String] = try await stores.catalog.read { try $0.values("SELECT id FROM face WHERE \(sql: condition)") }
    guard !ids.isEmpty else { return }
    try await stores.faces.eraseFaces(ids.map { .init($0) })
    try await stores.changeCatalog { try $0.run("DELETE FROM face WHERE id IN \(list: ids)") }
  }
}
