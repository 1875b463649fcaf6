import Basics
import Model

/// Merges a names file into the store, one kind of decision after another. It holds what the kinds tell each other.
struct NamesImport {
  let editor: Editor
  var file: NamesFile
  /// The people who had a name here before the import.
  let alreadyNamed: Set<PersonID>
  /// Translates the file's IDs of people into this library's.
  var ownIDs: [PersonID: PersonID] = [:]
  /// The file's IDs of the people who were forgotten here, and are therefore left out.
  var forgottenPeople: [PersonID] = []
  /// The stored anchor in the region of each of the file's faces, by the face's index, as it was before the import.
  var counterparts: [Int: Anchor] = [:]
  /// Counts the entries that differ from what was decided here.
  var conflicts = 0

  var records: DecisionRecords { editor.records }
}

extension Editor {
  /// Imports a names file, and returns a sentence that says what was done.
  package func merge(_ file: NamesFile) throws -> String {
    var job = NamesImport(editor: self, file: file, alreadyNamed: Set(try records.namedPeople().map(\.id)))
    func merge<Kind: DecisionKind>(_ kind: Kind.Type) throws { try kind.merge(job.file[kind], into: &job) }
    for kind in decisionKinds { try merge(kind) }
    return "Imported \(job.file.inventory)"
      + (job.conflicts > 0 ? "; in \(job.conflicts.counted("case")) what was decided here differs, and stays" : "")
  }
}
