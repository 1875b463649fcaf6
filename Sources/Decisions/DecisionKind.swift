import Basics
import Metadata
import Model

/// The one list of all that a user can decide. Export, import, forgetting, the trash and the catalog's copy go through
/// it in this order, so a kind comes after those that it refers to.
let decisionKinds: [any DecisionKind.Type] = [
  FirstHolder.self, PersonRecord.self, Anchor.self, Mark.self, CorrectedDate.self, PickRecord.self, AlbumRecord.self,
  AlbumSource.self, Separation.self, TripName.self,
]

/// One kind of decision. Its file in `Kinds/` says how its table is read, written, exported, imported, shown in the
/// catalog and forgotten. Undo and backups reach its table without any code.
protocol DecisionKind: Sendable {
  /// One element of its list in a names file.
  associatedtype Entry: Codable & Sendable

  // MARK: The names file

  static var section: NamesFile.Section { get }
  static func entries(in records: DecisionRecords) throws -> [Entry]
  /// Says how much these entries hold, for the sentence that reports an export or an import.
  static func amounts(of entries: [Entry]) -> [NamesFile.Amount]
  /// Passes every content ID in the entry through `replacement`.
  static func replaceContents(in entry: inout Entry, using replacement: (ContentID) -> ContentID)
  /// Checks the entries of a file that a user may have edited, and brings them into their usual spelling.
  static func tidy(_ entries: inout [Entry], in file: NamesFile) throws
  /// Adds the entries to the store. Where the store has another decision, that stays and counts as a conflict.
  static func merge(_ entries: [Entry], into job: inout NamesImport) throws

  // MARK: The catalog

  /// The tables that the catalog keeps a copy of, so that its queries can join them.
  static var copiedTables: [CopiedTable] { get }
  /// Returns what the decisions about each content change in the catalog's own rows for it.
  static func effects(on contents: [ContentID], in records: DecisionRecords) throws -> [ContentEffect]
  /// The tables that `effects` reads. It is called only when one of them has changed.
  static var tablesOfEffect: Set<String> { get }

  // MARK: When something goes

  /// Removes whatever would tell of this person.
  static func forget(_ person: ForgottenPerson, with editor: Editor) throws
  /// Hands the decisions about a file that goes to the trash on to the copy that stays.
  static func pass(_ bequest: Bequest, with editor: inout Editor) throws
}

/// An entry that names exactly one content. Its kind needs no `replaceContents` of its own.
protocol EntryAboutContent {
  var content: ContentID { get set }
}

extension DecisionKind where Entry: EntryAboutContent {
  static func replaceContents(in entry: inout Entry, using replacement: (ContentID) -> ContentID) {
    entry.content = replacement(entry.content)
  }
}

extension DecisionKind {
  static var copiedTables: [CopiedTable] { [] }
  static var tablesOfEffect: Set<String> { [] }
  static func tidy(_ entries: inout [Entry], in file: NamesFile) throws {}
  static func effects(on contents: [ContentID], in records: DecisionRecords) throws -> [ContentEffect] { [] }
  static func forget(_ person: ForgottenPerson, with editor: Editor) throws {}
  static func pass(_ bequest: Bequest, with editor: inout Editor) throws {}

  /// Runs `body` on each entry. An error then names the entry, as in “faces[3]”.
  static func tidyEach(_ entries: inout [Entry], _ body: (inout Entry) throws -> Void) throws {
    for index in entries.indices {
      do {
        try body(&entries[index])
      } catch {
        throw Problem("\(section.key)[\(index)]: \(error)")
      }
    }
  }
}

/// Someone who is being forgotten.
struct ForgottenPerson {
  let id: PersonID
  /// That ID, and those of the groups that were merged into it.
  let allIDs: [PersonID]
}

/// What a file that goes to the trash (the giver) passes on to the copy that stays (the heir).
package struct Bequest: Sendable {
  let giver: ContentID
  let heir: ContentID
  /// These are the stars that are shown, which may come from the files or their sidecars.
  let ratingOfGiver: Int?
  let ratingOfHeir: Int?
  /// Where the heir's own date comes from.
  let dateSourceOfHeir: DateSource
  let facesOfHeir: [LocatedFace]
  /// What the giver's file has from other programs, and the heir's lacks.
  package var losesImportedFavourite = false
  package var importedAlbums: [ListedAlbum] = []

  package init(
    giver: ContentID, heir: ContentID, ratingOfGiver: Int?, ratingOfHeir: Int?, dateSourceOfHeir: DateSource,
    facesOfHeir: [LocatedFace]
  ) {
    self.giver = giver
    self.heir = heir
    self.ratingOfGiver = ratingOfGiver
    self.ratingOfHeir = ratingOfHeir
    self.dateSourceOfHeir = dateSourceOfHeir
    self.facesOfHeir = facesOfHeir
  }
}
