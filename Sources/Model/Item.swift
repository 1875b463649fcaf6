import Basics

/// A photo or a video. Identical copies of a file are one item.
package struct Item: Equatable, Identifiable, Sendable {
  package enum Kind: String, Sendable { case photo, video }

  package var id: ItemID
  package var kind: Kind
  /// One of its copies, an online one if there is any.
  package var path: BytePath
  /// It is false where only some copies are listed, as by folder or by a search that the others do not match.
  package var standsForAllCopies = true
  /// Upright.
  package var size: PixelSize
  package var taken: LocalTime?
  /// The date that an age may be worked out from: never a time on disk, or the day on which a message arrived.
  package var attested: LocalTime?
  package var camera: String?
  package var fileSize = 0
  package var isOffline = false
  /// In seconds; 0 for a photo.
  package var duration = 0.0
  /// Nil until the video is analyzed.
  package var highlightCount: Int?
  /// From 1 to 5: the user's own, or else the file's.
  package var rating: Int?
  package var pick: Pick?
  package var stack: StackMembership?
  /// Set in the results of a search by description.
  package var hit: SceneHit?

  package init(id: ItemID, kind: Kind, path: BytePath, size: PixelSize, taken: LocalTime?) {
    self.id = id
    self.kind = kind
    self.path = path
    self.size = size
    self.taken = taken
  }
}

/// A stretch of a long list.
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
