import Basics
import Database
import Model
import Platform

extension PhotoLibrary {
  package func questions(limit: Int) async throws -> [Question] {
    try await Reviewer(stores: stores).questions(limit: limit)
  }

  /// Face IDs. The first part stays the person; if it is the only one, they look like one person.
  package func proposedSplit(of person: String) async throws -> [[String]] {
    try await Reviewer(stores: stores).split(person)
  }

  /// Whatever the letter case and accents.
  package func peopleIDs(named name: String) async throws -> [String] {
    try await stores.names.read { try DecisionRecords($0).people(named: name).map(\.id) }
  }

  /// All or nothing, and one step to undo.
  package func importNames(from path: BytePath) async throws -> String {
    let file = try await WorkerPool.files.run {
      let bytes = try File(reading: path).readAll(limit: NamesFile.sizeLimit)
      do {
        return try NamesFile(reading: bytes)
      } catch {
        throw Problem("cannot import \(path): \(error)")
      }
    }
    return try await stores.editingNames {
      try await stores.changeNames { connection in
        var done = ""
        let contents = try History(connection: connection).record("Imported names") {
          done = try NamesImport.run(file, in: connection)
        }
        return (done, contents)
      }
    }
  }

  /// Makes an error about a damaged names store into `DamagedNames`.
  package func explain(_ error: any Error) async -> any Error { await Backups(stores: stores).explain(error) }

  package func restoreBackup() async throws { try await Backups(stores: stores).restore() }
}
