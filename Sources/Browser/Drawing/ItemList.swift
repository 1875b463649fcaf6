import Model

/// The part of a listing that a page has loaded.
struct ItemList: Sendable {
  var listing: Listing {
    didSet {
      if listing != oldValue {
        areSectionsCurrent = false
        isFollowing = false
      }
    }
  }
  /// Nil until they are first loaded.
  private(set) var sections: [Listing.Section]?
  private var areSectionsCurrent = false
  /// Whether the loaded items still tell which one the cursor is on.
  private var isFollowing = true
  private(set) var window = Window<Item>()

  init(_ listing: Listing) { self.listing = listing }

  var count: Int { window.total }
  subscript(index: Int) -> Item? { window[index] }

  func requests(for range: Range<Int>) -> [Request] {
    [.sections(listing)]
      + (Listing.Stretch(range, of: areSectionsCurrent ? sections ?? [] : []).map { [.items(listing, $0)] } ?? [])
  }

  mutating func stopFollowing() { isFollowing = false }

  /// Counted from the oldest, since new items mostly arrive at the top. A cursor at the very top stays there.
  func bookmarkIndex(of index: Int) -> Int { index == 0 ? 0 : count - index }

  /// Nil until the sections are loaded.
  mutating func index(ofBookmark saved: Int) -> Int? {
    isFollowing = false
    return !areSectionsCurrent ? nil : saved <= 0 ? 0 : max(0, count - saved)
  }

  /// Returns where the item that was at `index` is now.
  mutating func receive(_ reply: Reply, to request: Request, following index: Int) -> Int? {
    switch (reply, request) {
    case (.sections(let latest), _):
      (sections, areSectionsCurrent) = (latest, true)
      window.total = latest.reduce(0) { $0 + $1.count }
      return nil
    case (.items(let items), .items(_, let stretch)):
      let held = isFollowing ? window[index] : nil
      isFollowing = true
      window = Window(total: window.total, start: stretch.range.lowerBound, elements: items)
      return window.index { $0.id == held?.id && $0.path == held?.path }
    default: return nil
    }
  }
}
