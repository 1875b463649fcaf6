import Basics
import Library
import Model
import Screen

/// The grid of the whole library or a part of it, which a search can narrow. It is sorted by date, by folder, by match
/// or with the best first. The Videos screen is such a grid that lists only videos.
struct PhotosPage: GridPage, TypingPage, BookmarkedPage {
  var scope: KeyScope { videoTiles == nil ? .photos : .videos }
  private(set) var items = ItemList(Listing())
  private var headings = SectionHeadings()
  /// The month that the cursor goes to once the sections are loaded again.
  private var destination: LocalTime?
  var grid = Grid<Item>()
  private var search: PhotoSearch
  private(set) var album: Album?
  private var videoTiles: VideoTiles?
  /// The name to suggest for an export.
  private(set) var name: String?

  init(within base: Query? = nil) {
    search = PhotoSearch(within: base)
    items.listing.query = search.query
    items.listing.isStacked = true
  }

  init(videosWithin base: Query?) {
    self.init(within: base)
    items = ItemList(Listing(kind: .video, matching: base))
    videoTiles = VideoTiles()
    name = "videos"
  }

  init(like item: Item) { self.init(within: .scene(.likeItem(item.id, name: "\(item.path.name)"))) }

  init(album: Album) {
    self.init(within: album.query)
    self.album = album
    name = album.name
  }

  /// Lists the photos by day.
  init(daysOf query: Query, named name: String? = nil) {
    self.init(within: query)
    self.name = name
    items.listing.isByDay = true
  }

  func layout(_ context: Context) -> GridLayout {
    // The first line says how the query was read.
    let area = context.body.dropping(top: items.listing.query == nil ? 0 : 1)
    let shape = GridLayout.Shape.own { [items] in items[$0]?.size }
    return GridLayout(headings.sections, in: area, captionLines: videoTiles == nil ? 0 : 2, shape: shape, context)
  }

  func requests(_ context: Context) -> [any Request] {
    let layout = layout(context)
    return search.requests(context) + items.requests(for: grid.wantedRange(layout))
      + headings.requests(for: grid.visibleRange(layout), in: layout)
      + (videoTiles?.requests(for: items.window.elements) ?? [])
  }

  mutating func receive(_ answer: Answer, _ context: Context) -> [Intent] {
    search.receive(answer)
    videoTiles?.receive(answer)
    items.adopt(search.matches)
    // A cursor at the very top stays there, where new photos arrive.
    let moved = items.receive(answer, following: grid.cursor > 0 ? grid.cursor : -1)
    headings.receive(answer, about: items.listing, context)
    let layout = layout(context)
    grid.follow(to: moved, layout)
    if let month = destination, answer.to(SectionsRequest.self)?.request.listing == items.listing {
      grid.put(at: items.firstIndex(in: month), layout, scrollingToTop: true)
      destination = nil
      items.stopFollowing()
    }
    return []
  }

  mutating func observe(_ event: PageEvent, _ context: Context) {
    switch event {
    case .viewerClosed(let index):
      grid.put(at: index, layout(context))
      items.stopFollowing()
    case .monthChosen(let month, let showsDays):
      items.listing.isByDay = showsDays
      destination = month
    default: break
    }
  }

  /// A search is not bookmarked, since it may hold names.
  func bookmarkPosition(_ context: Context) -> Bookmark.Position? {
    guard items.listing.query == nil else { return nil }
    return .init(
      scope: scope, index: items.bookmarkIndex(of: grid.cursor), isSwitched: items.listing.isByFolder,
      isByDay: items.listing.isByDay ? true : nil)
  }

  mutating func go(to position: Bookmark.Position, _ context: Context) -> Bool {
    items.listing.isByFolder = position.isSwitched
    items.listing.isByDay = position.isByDay == true
    guard let index = items.index(ofBookmark: position.index) else { return false }
    grid.put(at: index, layout(context))
    return current != nil
  }

  private mutating func show(_ change: (inout Listing) -> Void) {
    let before = items.listing
    change(&items.listing)
    if items.listing != before {
      items.listing.ranking = nil
      grid.rewind()
      grid.selection.isAll = false
    }
  }

  var isTyping: Bool { search.isTyping }

  mutating func type(_ input: Input, _ context: Context) -> [Intent]? {
    guard search.isTyping else { return nil }
    let intents = search.type(input, context)
    showSearch()
    return intents
  }

  private mutating func showSearch() {
    show { [search] listing in
      listing.query = search.query
      listing.matches = search.matches
    }
  }

  /// Switches from the best match first to sorting by date, then by folder, and back again.
  private static func switchOrder(of listing: inout Listing) {
    if listing.isBestFirst {
      listing.isBestFirst = false
    } else if listing.isByMatch {
      listing.prefersMatch = false
      listing.isByFolder = false
    } else {
      listing.prefersMatch = listing.matches?.hasRanking != true || listing.isByFolder
      listing.isByFolder.toggle()
    }
  }

  mutating func performOnPage(_ action: Action, _ context: Context) -> [Intent]? {
    switch action {
    case .search: search.open()
    case .selectAll where items.count > 0: grid.selection.isAll.toggle()
    case .back where grid.selection.isEmpty && !search.text.isEmpty:
      search.clear()
      showSearch()
    case .sort: show { $0.isBestFirst.toggle() }
    case .saveSearch:
      guard let written = search.written else {
        return [.explain("type a search first, with \(context.key(.search))")]
      }
      return [
        .show(
          PromptDialog("Keep this search as:", text: "") { name, _ in
            [.correct(.album(.save(search: written, as: name)))]
          })
      ]
    case .stacking:
      show { $0.isStacked.toggle() }
      return [.note(items.listing.isStacked ? "Copies and bursts are stacked" : "Every file is listed")]
    case .switchView: show(Self.switchOrder)
    case .zoom: return zoom()
    case .map: return [.push(MapPage(search, kind: items.listing.kind))]
    case .previousMonth, .nextMonth: return jump(forward: action == .nextMonth, by: .month, context)
    case .previousYear, .nextYear: return jump(forward: action == .nextYear, by: .year, context)
    default: return nil
    }
    return []
  }

  /// Goes from months to days, and from there to years. A list in another order is first sorted by date.
  private mutating func zoom() -> [Intent] {
    let isByDate = !(items.listing.isByFolder || items.listing.isBestFirst || items.listing.isByMatch)
    guard !isByDate || !items.listing.isByDay else { return [.push(YearsPage(items.listing, at: current?.taken))] }
    if !isByDate {
      show { listing in
        listing.isByFolder = false
        listing.isBestFirst = false
        listing.prefersMatch = false
      }
    }
    // The order is the same by days as by months, so the cursor keeps its index.
    items.listing.isByDay = true
    return []
  }

  private mutating func jump(forward: Bool, by precision: LocalTime.Precision, _ context: Context) -> [Intent] {
    let layout = layout(context)
    let periods = (items.sections ?? []).map { $0.period?.cut(to: precision) }
    let stops = layout.sections.starts.enumerated().filter { section, _ in
      guard let period = periods[safe: section] ?? nil else { return true }
      return period != periods[safe: section - 1]
    }
    return grid.jump(forward: forward, among: stops.map(\.element), layout) ? [] : [.endOfList]
  }

  func hints(_ context: Context) -> [Action] {
    guard items.count > 0 else { return [.search, .rescan] }
    guard videoTiles == nil else { return [.open, .search, .reel, .select, .favourite, .details, .openOutside] }
    guard grid.selection.isEmpty else {
      return [.favourite, .addToAlbum, .export, .reel, .select, .copy, .date, .selectAll]
    }
    let stack: [Action] = current?.stack == nil ? [] : [.stack]
    let stepping: [Action] =
      items.listing.isByMatch ? [.moreLikeThis] : items.listing.isBestFirst ? [] : [.previousMonth, .nextMonth]
    let keeping: [Action] =
      album.map { $0.search == nil ? [.removeFromAlbum] : [] } ?? (search.text.isEmpty ? [] : [.saveSearch])
    let film: [Action] = items.listing.query == nil ? [] : [.reel]
    let first: [Action] = [.search, .favourite, .sort, .export] + film + [.zoom, .map] + stack
    return first + [.open, .discard, .addToAlbum] + keeping + [.select] + stepping + [.switchView]
  }

  func status(_ context: Context) -> String {
    guard let item = current else { return "" }
    let position =
      "\((grid.cursor + 1).grouped) of \(items.count.grouped)" + (search.text.isEmpty ? "" : " for \(search.text)")
    let guess = item.isPlaceGuessed && items.listing.query != nil ? "place guessed" : nil
    let doubt = item.isDoubtful ? "doubtful" : nil
    let parts = [position, item.taken?.date, guess, doubt, item.stack?.title, "\(item.path.name)"]
    return grid.selection.note + parts.compactMap { $0 }.joined(separator: " · ")
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    search.drawReading(in: context.body.row(0).inset(x: 2), on: &canvas)
    if items.sections?.isEmpty == true {
      guard items.listing.query != nil else {
        let (things, source) =
          videoTiles == nil
          ? ("photos", "The photos and videos in your folders appear here, by date.")
          : ("videos", "The videos in your folders appear here, with their highlights.")
        canvas.emptyLibrary(things, source: source, context)
        return
      }
      if let album, album.search == nil, search.text.isEmpty {
        let key = context.key(album.isFavourites ? .favourite : .addToAlbum, in: .photos)
        canvas.message("\(album.name) is empty", "Among the photos, \(key) puts one here.", in: context.body)
      } else {
        search.drawNoMatch(on: &canvas, context)
      }
    }
    drawGrid(on: &canvas, context)
  }

  func element(at index: Int) -> Item? { items[index] }

  func tile(for item: Item) -> Tile {
    var tile = picture(of: item)
    if item.isDoubtful { tile.badge = tile.badge.map { "? " + $0 } ?? "?" }
    tile.captions = videoTiles?.captions(for: item) ?? []
    return tile
  }

  private func picture(of item: Item) -> Tile {
    if let time = item.hit?.time {
      return Tile(
        picture: .storedFrame(item: item.id, time: time), badge: "▶ at " + time.asClock, picks: item.pickSigns)
    }
    let length =
      item.kind == .video ? "▶ " + max(item.duration.rounded(), 1).asClock : item.stack.map { "×\($0.size.grouped)" }
    return Tile(
      picture: .thumbnail(item: item.id, showing: items.listing.query?.people ?? []),
      badge: item.isOffline ? "offline" : length, picks: item.pickSigns)
  }

  func drawField(on canvas: inout Canvas, _ context: Context) {
    search.drawField(on: &canvas, context)
  }
}
