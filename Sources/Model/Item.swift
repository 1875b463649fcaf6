import Basics

/// A photo or a video. Identical copies of a file are one item.
package struct Item: Equatable, Identifiable, Sendable {
  package enum Kind: String, Sendable { case photo, video }

  package var id: ItemID
  package var kind: Kind
  /// The path of one of the item's copies, which is an online one if there is any.
  package var path: BytePath
  /// Whether this entry represents all copies. It does not in a listing by folder, or in a search that only some copies
  /// match.
  package var standsForAllCopies = true
  /// The upright size.
  package var size: PixelSize
  /// The orientation that a sidecar gives this file in the place of its own.
  package var turnedTo: Orientation?
  package var taken: LocalTime?
  /// The date from which ages may be worked out. It is never a file's time on disk, or the day on which a message
  /// arrived.
  package var attested: LocalTime?
  package var camera: String?
  package var fileSize = 0
  package var isOffline = false
  /// A video's length in seconds, or 0 for a photo.
  package var duration = 0.0
  /// How many highlights a video has, or nil until it is analyzed.
  package var highlightCount: Int?
  /// The stars, from 1 to 5. The user's own rating overrides the one in the file.
  package var rating: Int?
  package var pick: Pick?
  package var visibility = Visibility.shown
  /// Whether its place is only guessed from the photos around it.
  package var isPlaceGuessed = false
  package var stack: StackMembership?
  /// How well the item matches, in the results of a search by description.
  package var hit: SceneHit?

  /// Whether the item is among the results of a search only by a doubtful match.
  package var isDoubtful: Bool { hit?.isDoubtful == true }

  package init(id: ItemID, kind: Kind, path: BytePath, size: PixelSize, taken: LocalTime?) {
    self.id = id
    self.kind = kind
    self.path = path
    self.size = size
    self.taken = taken
  }
}

/// A contiguous part of a long list.
package struct Window<Element: Equatable & Sendable>: Equatable, Sendable {
  package var total: Int
  package var start: Int
  package var elements: [Element]

  package init(total: Int = 0, start: Int = 0, elements: [Element] = []) {
    self.total = total
    self.start = start
    self.elements = elements
  }

  package subscript(index: Int) -> Element? { elements[safe: index - start] }

  package func index(where matches: (Element) -> Bool) -> Int? {
    elements.firstIndex(where: matches).map { $0 + start }
  }
}
