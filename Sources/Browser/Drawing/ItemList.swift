import Basics
import Library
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
  /// The listing's sections, or nil until they are first loaded.
  private(set) var sections: [Listing.Section]?
  private var areSectionsCurrent = false
  /// Whether the cursor can follow its item, which it can while the loaded items belong to this listing.
  private var isFollowing = true
  private(set) var window = Window<Item>()

  init(_ listing: Listing) { self.listing = listing }

  var count: Int { window.total }
  var asksForDiscarded: Bool { listing.query?.asksForDiscarded == true }
  subscript(index: Int) -> Item? { window[index] }

  func requests(for range: Range<Int>) -> [any Request] {
    if listing.isBestFirst && listing.ranking == nil { return [RankingRequest(listing: listing)] }
    guard areSectionsCurrent, let stretch = Listing.Stretch(range, of: sections ?? []) else {
      return [SectionsRequest(listing: listing)]
    }
    return [SectionsRequest(listing: listing), ItemsRequest(listing: listing, stretch: stretch)]
  }

  /// Takes new matches for a description. More arrive during a scan, and the cursor stays on its item meanwhile.
  mutating func adopt(_ matches: SceneMatches?) {
    let keepsFollowing = isFollowing && listing.matches != nil
    guard matches != listing.matches else { return }
    if listing.matches == nil { listing.ranking = nil }
    listing.matches = matches
    isFollowing = keepsFollowing
  }

  mutating func stopFollowing() { isFollowing = false }

  /// Returns the index of a month's first item, in a listing by date.
  func firstIndex(in month: LocalTime) -> Int {
    var index = 0
    for section in sections ?? [] {
      guard let period = section.period, period.cut(to: .month) > month else { break }
      index += section.count
    }
    return index
  }

  /// Returns an index for the bookmark. It is counted from the oldest item, since new ones mostly arrive at the top. A
  /// cursor at the very top stays there.
  func bookmarkIndex(of index: Int) -> Int { index == 0 ? 0 : count - index }

  /// Converts an index from the bookmark. Returns nil until the sections are loaded.
  mutating func index(ofBookmark saved: Int) -> Int? {
    isFollowing = false
    guard areSectionsCurrent else { return nil }
    return saved <= 0 ? 0 : max(0, count - saved)
  }

  /// Takes an answer. Returns the new index of the item that was at `index`.
  mutating func receive(_ answer: Answer, following index: Int) -> Int? {
    if let (_, ranking) = answer.to(RankingRequest.self) { listing.ranking = ranking }
    if let (request, latest) = answer.to(SectionsRequest.self), request.listing == listing {
      sections = latest
      areSectionsCurrent = true
      window.total = latest.reduce(0) { $0 + $1.count }
      // An empty listing requests no items, so those of the previous listing must be cleared here.
      if window.total == 0 { window = Window() }
    }
    guard let (request, items) = answer.to(ItemsRequest.self) else { return nil }
    let held = isFollowing ? window[index] : nil
    isFollowing = true
    window = Window(total: window.total, start: request.stretch.range.lowerBound, elements: items)
    return window.index { $0.id == held?.id && $0.path == held?.path }
  }
}
