import Basics

/// Describes which photos and highlights to choose for a film.
package struct Reel: Hashable, Sendable {
  package enum Source: Hashable, Sendable {
    /// These videos in this order. An empty list means all videos of the library, the oldest first.
    case videos([BytePath])
    case listing(Listing)
    /// Files of the library that the user selected.
    case selection([BytePath])
    /// One face of a person for each year.
    case growingUp(PersonID)
  }

  package static let usualLength = 30.0

  package var source: Source
  /// The person who must be in view in the parts of videos.
  package var person: PersonID?
  /// Whether to take only the highlights that the user kept, trimmed or marked, and the photos that are favourites or
  /// have four stars or more.
  package var isKeptOnly = false
  /// Whether a selection's discards are taken. Those of a listing are if its query asks for them.
  package var takesDiscarded = false
  /// The length to aim for, in seconds. If it is nil, every part is taken whole.
  package var length: Double?

  package init(of source: Source, length: Double? = usualLength) {
    self.source = source
    self.length = length
    if case .listing(let listing) = source, let people = listing.query?.people, people.count == 1 { person = people[0] }
  }
}

/// One highlight, photo or face in a film.
package struct ReelPart: Equatable, Identifiable, Sendable {
  package enum Content: Equatable, Sendable {
    case video(Highlight)
    /// A photo, with the box around its faces.
    case photo(faces: Box?)
    case face(Face)
  }

  package var path: BytePath
  /// The item, or nil for a video that was named by its path.
  package var item: Item?
  package var content: Content
  /// The part of the video. For a still picture, only its length counts.
  package var span: Range<Double>

  package init(path: BytePath, item: Item?, _ content: Content, span: Range<Double>) {
    self.path = path
    self.item = item
    self.content = content
    self.span = span
  }

  package var id: String { "\(path) \(span.lowerBound)" }
  package var isVideo: Bool { if case .video = content { true } else { false } }
}

/// The parts that were chosen for a reel, and those that could take their places.
package struct ReelDraft: Equatable, Sendable {
  package var parts: [ReelPart]
  /// The best of what was not chosen, starting with the best.
  package var spares: [ReelPart]
  /// Says what was left out, in a clause for each cause.
  package var omissions: [String]

  package init(parts: [ReelPart] = [], spares: [ReelPart] = [], omissions: [String] = []) {
    self.parts = parts
    self.spares = spares
    self.omissions = omissions
  }
}

/// A reel with its title and its music.
package struct Film: Equatable, Sendable {
  package enum Parts: Equatable, Sendable {
    case toChoose(Reel)
    case arranged([ReelPart])
  }

  /// The seconds for which a title is shown.
  package static let titleLength = 3.0
  package static let longestTitle = 120

  package var parts: Parts
  package var title: String?
  package var music: BytePath?

  package init(_ parts: Parts, title: String?, music: BytePath?) {
    self.parts = parts
    self.title = title
    self.music = music
  }

  /// Returns a title as it will be shown, or nil if it is blank. Emoji are left out, since FFmpeg cannot draw coloured
  /// letters. Throws if it is too long.
  package static func title(typed text: String) throws -> String? {
    let letters = text.filter { !$0.unicodeScalars.contains(where: \.properties.isEmojiPresentation) }
    let title = letters.split(whereSeparator: \.isWhitespace).joined(separator: " ").printable
    guard title.count <= longestTitle else { throw Problem("a title has at most \(longestTitle) characters") }
    return title.isEmpty ? nil : title
  }
}

extension Face {
  /// The year of a face in a film of growing up, with the person's age if it is known.
  package var yearAndAge: String {
    [item.attested.map { "\($0.year)" }, age].compactMap { $0 }.joined(separator: " · ")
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
