import Basics
import Database
import Metadata
import Model
import Platform

/// Reads `names.sqlite`.
package struct DecisionRecords {
  let connection: Connection

  init(_ connection: Connection) { self.connection = connection }

  /// Returns a value that changes with every write. It is empty if nothing was ever decided.
  package func revision() throws -> String { try connection.value("SELECT revision FROM state") ?? "" }
  package func hasAgreed() throws -> Bool { try connection.count("SELECT agreed FROM state") != 0 }
  package func wantsScenes() throws -> Bool { try connection.count("SELECT scenes AND agreed FROM state") != 0 }
  package func wantsText() throws -> Bool { try connection.count("SELECT text AND agreed FROM state") != 0 }
  package func wipeCount() throws -> Int { try connection.count("SELECT wipes FROM state") }
  package func folders() throws -> [BytePath] { try connection.values("SELECT path FROM folder ORDER BY path") }

  package func unfinishedErasure() throws -> Erasure? {
    try connection.value("SELECT unfinished FROM state", as: String.self).flatMap(Erasure.init)
  }

  func digest(of name: String) throws -> String { ForgottenNames.digest(of: name, salt: try salt()) }

  package func forgottenNames() throws -> ForgottenNames {
    let digests: [String] = try connection.values("SELECT digest FROM forgotten_name")
    let inUse = digests.isEmpty ? [] : try namedPeople().compactMap { $0.name?.folded }
    let pictures: [ContentID] =
      digests.isEmpty
      ? [] : try connection.values("SELECT content FROM anchor WHERE status = \(Anchor.Status.forgotten)")
    return ForgottenNames(salt: try salt(), digests: Set(digests), inUse: Set(inUse), pictures: Set(pictures))
  }

  func salt() throws -> String { try connection.value("SELECT salt FROM state") ?? "" }

  /// Returns whether a name was forgotten. It no longer counts as forgotten once the user gives it to someone.
  func isForgotten(_ name: String) throws -> Bool {
    try connection.count("SELECT count(*) FROM forgotten_name WHERE digest = \(try digest(of: name))") != 0
      && people(named: name).isEmpty
  }

  /// Returns whether this library had picks while a release wrote sidecars that name no library. What those hold is
  /// then taken for its own, so that a pick which the user has undone does not come back from there.
  package func ownsUnsignedLedgers() throws -> Bool { try connection.count("SELECT owns_unsigned FROM state") != 0 }

  /// Returns the ID that this library writes into sidecars. It is a hash of the salt, and does not reveal the salt.
  package func libraryID() throws -> String { String(sha256(Array("library \(try salt())".utf8)).prefix(12)) }
}
