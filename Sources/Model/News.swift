import Basics

/// What the latest scans have brought, and what happened on this day in earlier years.
package struct News: Equatable, Sendable {
  /// One line of the news. Each has a list behind it.
  package enum Topic: CaseIterable, Sendable { case items, familiar, newcomers, checks, highlights, memories }

  private static let mostNames = 5

  /// The first intake that counts as new.
  package let since: Int
  package var photos = 0
  package var videos = 0
  /// The people with a name who are seen in the new items, the most often seen first.
  package var familiar: [Person] = []
  /// The people who were not on the People screen before.
  package var newcomers: [Person] = []
  /// How many new faces have joined someone with a name by likeness alone.
  package var facesToCheck = 0
  /// The new videos in which the user has neither kept nor dismissed anything, and the number of their highlights.
  package var unwatchedVideos: [ItemID] = []
  package var highlights = 0
  /// The best photos of this day in earlier years, the best first, and their years.
  package var memories: [ItemID] = []
  package var yearsOfMemories: [Int] = []
  /// A few of the new items that are fit to show.
  package var previews: [ItemID] = []

  package init(since: Int) { self.since = since }

  package var hasItems: Bool { photos + videos > 0 }

  package var lines: [(topic: Topic, sentence: String)] {
    Topic.allCases.compactMap { topic in sentence(about: topic).map { (topic, $0) } }
  }

  private func sentence(about topic: Topic) -> String? {
    func verb(_ count: Int, _ singular: String, _ plural: String) -> String { count == 1 ? singular : plural }
    switch topic {
    case .items where hasItems:
      let kinds = [(photos, "photo"), (videos, "video")].filter { $0.0 > 0 }.map { $0.counted($1) }
      return "\(kinds.listed) \(verb(photos + videos, "is", "are")) new"
    case .familiar where !familiar.isEmpty:
      return "\(verb(photos + videos, "It shows", "They show")) \(familiar.map(\.title).abridged(to: Self.mostNames))"
    case .newcomers where !newcomers.isEmpty:
      let names = newcomers.compactMap(\.name)
      let unnamed = newcomers.count - names.count
      let who =
        names.isEmpty
        ? ", without a name yet"
        : ": " + (names + (unnamed > 0 ? ["\(unnamed.grouped) without a name"] : [])).abridged(to: Self.mostNames)
      return "\(newcomers.count.counted("person is", "people are")) new" + who
    case .checks where facesToCheck > 0:
      return
        "\(facesToCheck.counted("face was", "faces were")) matched by likeness, "
        + "and \(verb(facesToCheck, "is", "are")) worth checking"
    case .highlights where highlights > 0:
      return "\(highlights.counted("highlight waits", "highlights wait")) in \(unwatchedVideos.count.counted("video"))"
    case .memories where !memories.isEmpty:
      return
        "On this day: \(memories.count.counted("photo")) from \(yearsOfMemories.map(String.init).abridged(to: Self.mostNames))"
    default: return nil
    }
  }
}
