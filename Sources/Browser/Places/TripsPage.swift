import Basics
import Library
import Model

/// The trips, the latest first, each with its cover, its dates and its company.
struct TripsPage: GridPage {
  let scope = KeyScope.trips
  var grid = Grid<Trip>()
  private var trips: [Trip]?
  /// What the trips that have been in view hold.
  private var contents: [TripID: TripContents] = [:]

  func layout(_ context: Context) -> GridLayout {
    GridLayout([GridSection(count: trips?.count ?? 0)], in: context.body, captionLines: 3, shape: .cover, context)
  }

  func requests(_ context: Context) -> [any Request] {
    let shown = trips?[grid.visibleRange(layout(context))].map(\.id) ?? []
    return [TripsRequest()] + (shown.isEmpty ? [] : [TripContentsRequest(trips: shown)])
  }

  mutating func receive(_ answer: Answer, _ context: Context) -> [Intent] {
    if let (request, latest) = answer.to(TripContentsRequest.self) { contents.merge(zip(request.trips, latest)) { $1 } }
    guard let (_, latest) = answer.to(TripsRequest.self) else { return [] }
    // A cursor at the very top stays there, where new trips arrive.
    let held = grid.cursor > 0 ? current?.id : nil
    trips = latest
    grid.follow(to: latest.firstIndex { $0.id == held }, layout(context))
    return []
  }

  func element(at index: Int) -> Trip? { trips?[safe: index] }

  func tile(for trip: Trip) -> Tile {
    let own = contents[trip.id]
    return Tile(
      picture: own?.cover.map { .thumbnail(item: $0) },
      captions: [Span(trip.title, .title), Span(trip.dates, .muted), Span(own?.company.abridged() ?? "", .muted)],
      badge: own?.items.grouped)
  }

  mutating func perform(_ action: Action, on trip: Trip, _ context: Context) -> [Intent]? {
    switch action {
    case .open: [.push(PhotosPage(daysOf: trip.query, named: trip.albumName))]
    case .export: [.show(ExportDialog(all: trip.query, count: nil, named: trip.albumName, context))]
    case .map: [.push(MapPage(within: trip.query))]
    case .reel: [.push(FilmPage(Reel(of: .listing(Listing(matching: trip.query)))))]
    case .name: [.show(PromptDialog("Rename to:", text: trip.title) { name, _ in [.correct(.nameTrip(trip, name))] })]
    case .unname: [.correct(.nameTrip(trip, nil))]
    case .saveSearch:
      [
        .show(
          PromptDialog("Keep as the album:", text: trip.albumName) { name, _ in
            [.correct(.album(trip.keeping(as: name)))]
          })
      ]
    default: nil
    }
  }

  func hints(_ context: Context) -> [Action] {
    current == nil ? [.rescan] : [.open, .export, .reel, .map, .name, .saveSearch, .undo]
  }

  func status(_ context: Context) -> String {
    guard let trip = current else { return "" }
    let company = contents[trip.id].flatMap { $0.company.isEmpty ? nil : "with " + $0.company.abridged() }
    let position = "\((grid.cursor + 1).grouped) of \((trips?.count ?? 0).counted("trip"))"
    return [position, trip.dates, company, trip.towns.joined(separator: ", ")].compactMap { $0 }.joined(
      separator: " · ")
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    guard let trips else { return }
    if !trips.isEmpty {
      drawGrid(on: &canvas, context)
    } else {
      canvas.emptyLibrary("trips", source: Trip.definition, context)
    }
  }
}
