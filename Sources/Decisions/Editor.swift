import Basics
import Database
import Metadata
import Model

/// The changes that corrections make to `names.sqlite`, inside one transaction.
package struct Editor {
  let connection: Connection
  /// The anchors that this edit has made. A picture that is stored in two orientations is two items with the same face
  /// regions, and both must get the same anchor.
  var made: [ContentID: [(face: LocatedFace, anchor: AnchorID)]] = [:]

  /// Those of the new anchors that the catalog can show without looking for their faces.
  var pins: [Pin] = []

  init(_ connection: Connection) { self.connection = connection }

  package var records: DecisionRecords { DecisionRecords(connection) }

  package func agree() throws { try connection.run("UPDATE state SET agreed = 1") }
  package func setScenes(_ isOn: Bool) throws { try connection.run("UPDATE state SET scenes = \(isOn)") }
  package func setText(_ isOn: Bool) throws { try connection.run("UPDATE state SET text = \(isOn)") }
  package func addFolder(_ path: BytePath) throws {
    try connection.run("INSERT OR IGNORE INTO folder VALUES (\(path))")
  }
  package func removeFolder(_ path: BytePath) throws { try connection.run("DELETE FROM folder WHERE path = \(path)") }

  /// Undoes the last step, and returns its summary. `redo` returns the summary too.
  package func undo() throws -> String { try History(connection: connection).undo() }
  package func redo() throws -> String { try History(connection: connection).redo() }

  /// Removes a person from every kind of decision, and begins the erasure that takes their traces off the disk.
  package mutating func forget(_ person: PersonFaces) throws {
    try keep(person)
    let ids: [PersonID] = try connection.values("SELECT id FROM person WHERE \(person.id) IN (id, merged_into)")
    for kind in decisionKinds { try kind.forget(ForgottenPerson(id: person.id, allIDs: ids), with: self) }
    // Any step of undo may hold their name, or one that they had earlier, so the whole history is deleted.
    try connection.run("DELETE FROM step")
    try connection.run("UPDATE state SET unfinished = coalesce(unfinished, \(Erasure.forget))")
  }

  func addForgotten(digest: String) throws {
    try connection.run("INSERT OR IGNORE INTO forgotten_name VALUES (\(digest))")
  }

  package mutating func pass(_ bequest: Bequest) throws {
    for kind in decisionKinds { try kind.pass(bequest, with: &self) }
  }
}
