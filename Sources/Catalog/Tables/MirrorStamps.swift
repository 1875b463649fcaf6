import Database

/// How far the catalog's copies of the other stores have come. Only `DecisionMirror` changes these.
package struct MirrorStamps {
  private let connection: Connection

  init(_ connection: Connection) { self.connection = connection }

  /// The revision of the decisions that was last copied.
  package func decisionRevision() throws -> String { try connection.value("SELECT names_revision FROM state") ?? "" }
  func setDecisionRevision(_ revision: String) throws {
    try connection.run("UPDATE state SET names_revision = \(revision)")
  }

  /// Returns a stamp that changes whenever a decision may change the grouping. A grouping that was made under another
  /// stamp is out of date.
  package func constraintsStamp() throws -> String { try connection.value("SELECT constraints_stamp FROM state") ?? "" }
  package func renewConstraintsStamp() throws {
    try connection.run("UPDATE state SET constraints_stamp = hex(randomblob(8))")
  }

  /// Returns the revision of the last grouping that was copied from the store with this identity.
  package func placementRevision(in store: String?) throws -> Int {
    try connection.count("SELECT placement_revision FROM state WHERE placement_store IS \(store)")
  }

  package func setPlacementRevision(_ revision: Int, in store: String?) throws {
    try connection.run("UPDATE state SET placement_revision = \(revision), placement_store = \(store)")
  }
}
