import Basics

/// The ways to free space.
package enum TidyKind: CaseIterable, Sendable {
  /// Files of which every byte, and every companion, is also in a file that stays.
  case identical
  /// Look-alikes of a better file. That is only a guess, so the user must look at each one.
  case lesser
  case discarded
  case largest
}

/// A file with everything that would be removed along with it.
package struct TidyFile: Equatable, Sendable {
  package var details: FileDetails
  /// The file's sidecars, and any RAW file or video that forms one item with it.
  package var companions: [BytePath] = []
  /// The companions in words, such as “a RAW file”.
  package var attachments: [String] = []
  package var albums: [String] = []
  package var names: [String] = []

  package init(details: FileDetails) { self.details = details }

  package var item: Item { details.item }

  /// Describes what this file has and the other lacks.
  package func advantages(over other: TidyFile) -> [String] { losses(beside: other) + decisions(lackedBy: other) }

  /// Describes what would be lost if only the other file stayed.
  package func losses(beside other: TidyFile) -> [String] {
    let (words, otherWords) = (details.words, other.details.words)
    let otherKeywords = Set(otherWords.keywords)
    let keywords = words.keywords.count { !otherKeywords.contains($0) }
    let facts: [(holds: Bool, text: String)] = [
      (item.size.pixelCount > other.item.size.pixelCount, "more pixels"),
      (details.coordinate != nil && details.coordinate != other.details.coordinate, "a position"),
      (
        details.dateSource?.rawValue ?? .max < other.details.dateSource?.rawValue ?? .max
          && item.taken != other.item.taken, "its date"
      ),
      (words.title != nil && words.title != otherWords.title, "a title"),
      (words.caption != nil && words.caption != otherWords.caption, "a caption"),
      (keywords > 0, keywords.counted("keyword")),
    ]
    return facts.filter(\.holds).map(\.text) + attachments.filter { !other.attachments.contains($0) }
  }

  /// Describes the picks, albums and names that only this file has. They are passed on to the copy that stays.
  private func decisions(lackedBy other: TidyFile) -> [String] {
    let stars = item.rating ?? 0 > other.item.rating ?? 0 ? (item.rating ?? 0).counted("star") : nil
    let favourite = item.pick == .favourite && other.item.pick != .favourite ? "the favourite" : nil
    return [stars, favourite].compactMap { $0 }
      + albums.filter { !other.albums.contains($0) }.map { "the album “\($0)”" }
      + names.filter { !other.names.contains($0) }.map { "the name \($0)" }
  }
}

/// A file that the user may move to the trash. This is only for display, and the trash checks each file again.
package struct TidyEntry: Equatable, Sendable {
  package let file: TidyFile
  /// The copy that would stay, if there is one.
  package let keeper: TidyFile?
  /// The size of the file and its companions.
  package let bytes: Int

  package init(file: TidyFile, keeper: TidyFile?, bytes: Int) {
    self.file = file
    self.keeper = keeper
    self.bytes = bytes
  }
}

/// One list of the Tidy screen.
package struct TidyList: Equatable, Sendable {
  /// The entries, starting with the largest.
  package var entries: [TidyEntry] = []
  /// The files of this kind that cannot be removed at present, each with the reason.
  package var refused: [FailedFile] = []

  package init() {}

  package var bytes: Int { entries.map(\.bytes).reduce(0, +) }
}

extension [TidyEntry] {
  /// The total in words, such as “3 files and 2 companions, 1.2 MB”.
  package var amount: String {
    let companions = flatMap(\.file.companions).unique.count
    return count.counted("file") + (companions > 0 ? " and \(companions.counted("companion"))" : "")
      + ", \(map(\.bytes).reduce(0, +).asByteSize)"
  }
}

/// What the user sends to the trash.
package enum TrashOrder: Equatable, Sendable {
  /// All identical extra copies, or only those among the given paths.
  case extras(only: Set<BytePath>?)
  case discarded(only: Set<BytePath>?)
  /// One look-alike, which the user has seen beside the file that stays.
  case lesser(BytePath, keeping: BytePath)
}

/// The result of moving files to the trash.
package struct TrashOutcome: Sendable {
  /// The files that were moved, including companions.
  package var moved: [BytePath] = []
  package var failed: [FailedFile] = []
  /// What was done, as a sentence.
  package var summary = ""

  package init() {}
}
