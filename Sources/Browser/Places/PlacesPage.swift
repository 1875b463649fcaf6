import Basics
import Library
import Model

/// The countries, a country's regions, or a region's towns.
struct PlacesPage: GridPage {
  let scope = KeyScope.places
  private let area: Area
  private var areas: [AreaSummary]?
  var grid = Grid<AreaSummary>()

  init(in area: Area = .world) { self.area = area }

  func layout(_ context: Context) -> GridLayout {
    let count = areas?.count ?? 0
    let area = areas?.first?.id.parent ?? area
    let (one, many) = [("country", "countries"), ("region", "regions"), ("town", "towns")][area.names.count]
    let named = areas?.count { $0.id.names.last != .some(nil) } ?? 0
    let title = [area.description, named > 0 ? named.counted(one, many) : ""].filter { !$0.isEmpty }
    return GridLayout(
      [GridSection(title: title.joined(separator: " · "), count: count)], in: context.body, captionLines: 2,
      shape: .cover, context)
  }

  func requests(_ context: Context) -> [any Request] {
    [AreasRequest(area: area, covered: grid.wantedRange(layout(context)))]
  }

  mutating func receive(_ answer: Answer, _ context: Context) -> [Intent] {
    guard let (_, latest) = answer.to(AreasRequest.self) else { return [] }
    // A cursor at the very top stays there, since the order changes during a scan.
    let held = grid.cursor > 0 ? current?.id : nil
    areas = latest
    grid.follow(to: latest.firstIndex { $0.id == held }, layout(context))
    return latest.isEmpty && area != .world ? [.pop] : []
  }

  func element(at index: Int) -> AreaSummary? { areas?[safe: index] }

  func tile(for summary: AreaSummary) -> Tile {
    let name = summary.id.names.last.flatMap { $0 } ?? "Elsewhere"
    return Tile(
      picture: summary.cover.map { .thumbnail(item: $0) },
      captions: [Span(name, .title), Span(summary.items.counted("item"), .muted)])
  }

  mutating func performOnPage(_ action: Action, _ context: Context) -> [Intent]? {
    action == .map ? [.push(MapPage(within: area == .world ? nil : .area(area)))] : nil
  }

  mutating func perform(_ action: Action, on summary: AreaSummary, _ context: Context) -> [Intent]? {
    switch action {
    case .open where summary.towns > 1 && !summary.id.isTown: [.push(PlacesPage(in: summary.id))]
    case .open, .switchView: [.push(PhotosPage(within: .area(summary.id)))]
    default: nil
    }
  }

  func hints(_ context: Context) -> [Action] {
    guard let current else { return [.rescan] }
    return current.towns == 1 ? [.open, .nextScreen, .map, .search] : [.open, .nextScreen, .switchView, .map, .search]
  }

  func status(_ context: Context) -> String { Locality.credit }

  func draw(on canvas: inout Canvas, _ context: Context) {
    guard let areas else { return }
    if !areas.isEmpty {
      drawGrid(on: &canvas, context)
    } else {
      let source = "Photos and videos with a position appear here. Phones record one while location is turned on."
      canvas.emptyLibrary("places", source: source, context)
    }
  }
}
