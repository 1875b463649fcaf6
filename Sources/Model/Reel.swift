import Basics

/// Describes which highlights to join into one video.
package struct Reel: Equatable, Sendable {
  package static let usualLength = 30.0

  /// The videos in the order in which they play. An empty list means all videos of the library, the oldest first.
  package var videos: [BytePath]
  package var person: PersonID?
  /// Whether to take only the parts that the user kept, trimmed or marked.
  package var isKeptOnly = false
  /// The length to aim for, in seconds. If it is nil, every part is taken whole.
  package var length: Double?

  package init(of videos: [BytePath], person: PersonID? = nil) {
    self.videos = videos
    self.person = person
  }
}

extension [Item] {
  /// The items from the oldest to the newest. Those without a date come last, and ties are broken by path.
  package var oldestFirst: [Item] {
    sorted(on: \.path).sorted { one, other in
      guard let first = one.taken, let second = other.taken else { return one.taken != nil }
      return first < second
    }
  }
}
