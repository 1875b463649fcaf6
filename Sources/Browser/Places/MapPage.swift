import Basics
import Library
import Model
import Screen

/// A map of the whole library or of a search, with the photos as counted clusters.
struct MapPage: WheelPage, TypingPage {
  /// An arrow key moves the map by this share of its size.
  private static let stepsAcross = 6

  let scope = KeyScope.map
  private var search: PhotoSearch
  private let kind: Item.Kind?
  /// The view that the user wants, or nil for the one that shows all the photos.
  private var wanted: MapView?
  /// What is on the screen. It follows `wanted` as soon as the library has answered.
  private var contents: MapContents?
  /// The chosen cluster is the one that is nearest to this point. Without a point it is the largest.
  private var focus: MapPoint?
  /// Where the mouse was last seen with its button down.
  private var grip: Position?

  init(_ search: PhotoSearch, kind: Item.Kind? = nil) {
    self.search = search
    self.kind = kind
  }

  init(within query: Query?) { self.init(PhotoSearch(within: query)) }

  private var listing: Listing {
    var listing = Listing(kind: kind, matching: search.query)
    listing.matches = search.matches
    return listing
  }

  /// The first line says how the query was read.
  private func area(_ context: Context) -> Rect { context.body.dropping(top: search.query == nil ? 0 : 1) }

  private func view(_ context: Context) -> MapView {
    let area = area(context)
    return wanted?.resized(columns: area.width, rows: area.height, cell: context.cell)
      ?? MapView(columns: area.width, rows: area.height, cell: context.cell)
  }

  /// The index of the chosen cluster.
  private var chosen: Int? {
    guard let clusters = contents?.clusters, let focus else { return contents?.clusters.indices.first }
    return clusters.indices.min(on: { clusters[$0].point.distance(to: focus) })
  }

  func requests(_ context: Context) -> [any Request] {
    search.requests(context) + [MapRequest(listing: listing, view: view(context), fitsAll: wanted == nil)]
  }

  mutating func receive(_ answer: Answer, _ context: Context) -> [Intent] {
    search.receive(answer)
    if let (_, latest) = answer.to(MapRequest.self) { contents = latest }
    return []
  }

  mutating func type(_ input: Input, _ context: Context) -> [Intent]? {
    guard search.isTyping else { return nil }
    let before = search.query
    defer { if search.query != before { showAll() } }
    return search.type(input, context)
  }

  private mutating func showAll() { (wanted, focus) = (nil, nil) }

  private mutating func move(_ context: Context, by change: (inout MapView) -> Void) {
    wanted = wanted ?? contents?.view
    var view = view(context)
    change(&view)
    wanted = view
  }

  private mutating func pan(columns: Int, rows: Int, _ context: Context) {
    move(context) { $0.pan(columns: columns, rows: rows) }
    focus = wanted?.middle
  }

  /// Zooms around a point, or else around the chosen cluster, which also moves to the middle.
  private mutating func zoom(in isCloser: Bool, around point: MapPoint? = nil, _ context: Context) {
    // While the screen is behind the keys, its chosen cluster may be far from where the user has panned to.
    let isCurrent = wanted == nil || wanted == contents?.view
    let cluster = isCurrent ? chosen.flatMap { contents?.clusters[$0].point } : nil
    let pivot = point ?? cluster ?? focus
    move(context) { view in
      if point == nil, isCloser, let pivot { view.centre(on: pivot) }
      view.zoom(in: isCloser, around: point ?? view.middle)
    }
    focus = pivot
  }

  mutating func perform(_ action: Action, _ context: Context) -> [Intent]? {
    let area = area(context)
    let (across, down) = (max(1, area.width / Self.stepsAcross), max(1, area.height / Self.stepsAcross))
    switch action {
    case .left, .right: pan(columns: action == .left ? -across : across, rows: 0, context)
    case .up, .down: pan(columns: 0, rows: action == .up ? -down : down, context)
    case .pageUp, .pageDown: pan(columns: 0, rows: action == .pageUp ? -area.height : area.height, context)
    case .larger, .smaller: zoom(in: action == .larger, context)
    case .first: showAll()
    case .map: return [.explain("This is the map; \(context.key(.first, in: scope)) zooms to all the photos")]
    case .nextMatch, .previousMatch:
      guard let clusters = contents?.clusters, let chosen else { return [.explain("no photos are in view")] }
      focus = clusters[(chosen + (action == .nextMatch ? 1 : clusters.count - 1)) % clusters.count].point
    case .open: return open()
    case .search: search.open()
    case .back where !search.text.isEmpty:
      search.clear()
      showAll()
    default: return nil
    }
    return []
  }

  private func open() -> [Intent] {
    guard let contents, let chosen else { return [.explain("no photos are in view")] }
    let title = contents.places[chosen].map { "around \($0)" } ?? "here on the map"
    let parts = [search.query, kind.map(Query.kind), .cells(contents.clusters[chosen].cells, title: title)]
    return [.push(PhotosPage(daysOf: .all(parts.compactMap { $0 })))]
  }

  mutating func point(_ mouse: Mouse, at spot: Int, in rect: Rect, _ context: Context) -> [Intent] {
    guard let contents else { return [] }
    let pointed = contents.view.point(atColumn: mouse.position.x - rect.x, row: mouse.position.y - rect.y)
    let cluster = MapLabels(contents, in: rect).clusters.firstIndex { $0.contains(mouse.position) }
    let target = cluster.map { contents.clusters[$0].point }
    defer { grip = mouse.position }
    switch mouse.kind {
    case .click: focus = target ?? focus
    case .doubleClick where target != nil:
      focus = target
      return open()
    case .doubleClick, .wheelUp, .wheelDown: zoom(in: mouse.kind != .wheelDown, around: target ?? pointed, context)
    case .drag:
      guard let grip else { break }
      pan(columns: grip.x - mouse.position.x, rows: grip.y - mouse.position.y, context)
    }
    return []
  }

  func hints(_ context: Context) -> [Action] {
    (chosen == nil ? [] : [.open, .nextMatch]) + [.larger, .smaller, .search, .first, .left, .right]
  }

  func status(_ context: Context) -> String {
    guard let contents else { return "" }
    let view = wanted ?? contents.view
    let cluster = chosen.map { index in
      [contents.clusters[index].items.counted("item"), contents.places[index].map { "around \($0)" }]
        .compactMap { $0 }.joined(separator: " ")
    }
    let nothing = wanted == nil ? "Photos with a position would show here" : "No photos in view"
    let middle = Coordinate(latitude: view.middle.latitude, longitude: view.middle.longitude)
    return [cluster ?? nothing, "\(Int(view.widthInKilometres.rounded()).grouped) km wide", middle?.description]
      .compactMap { $0 }.joined(separator: " · ")
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    search.drawReading(in: context.body.row(0).inset(x: 2), on: &canvas)
    let area = area(context)
    guard let contents, contents.view.columns == area.width, contents.view.rows == area.height else { return }
    let labels = MapLabels(contents, in: area)
    for town in labels.towns { canvas.write(town.text, .text, in: town.rect) }
    let chosen = chosen
    for (index, rect) in labels.clusters.enumerated() {
      // The chosen cluster has brackets, so that it does not depend on colour.
      let count = contents.clusters[index].label
      let text = index == chosen ? "[\(count)]" : " \(count) "
      canvas.write([Span(text, index == chosen ? .cursor : .highlight, isReversed: true)], in: rect)
    }
    var placement = Placement(PictureSource.map(contents.view, context.themes[0].isDark ? .dark : .light), in: area)
    placement.keepsLast = true
    placement.labels = labels.towns.map(\.rect) + labels.clusters
    canvas.place(placement)
    canvas.addTarget(area, as: .spot(0))
  }

  func drawField(on canvas: inout Canvas, _ context: Context) { search.drawField(on: &canvas, context) }
}
