import Basics

/// What to join into one video.
package struct Reel: Equatable, Sendable {
  package static let usualLength = 30.0

  /// In the order in which they play. Empty for all that the library has, the oldest first.
  package var videos: [BytePath]
  package var person: PersonID?
  /// Whether it takes only what the user kept, trimmed or marked.
  package var isKeptOnly = false
  /// In seconds. Nil takes every part whole.
  package var length: Double?

  package init(of videos: [BytePath], person: PersonID? = nil) {
    self.videos = videos
    self.person = person
  }
}

extension [Item] {
  /// Those without a date come last, and those of the same second go by their paths.
  package var oldestFirst: [Item] {
    sorted(on: \.path).sorted { one, other in
      guard let first = one.taken, let second = other.taken else { return one.taken != nil }
      return first < second
    }
  }
}
