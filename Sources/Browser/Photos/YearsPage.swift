import Basics
import Library
import Model

/// A list of photos from afar: a row of covers for each year, with one for each month.
struct YearsPage: GridPage {
  struct Month: Identifiable, Sendable {
    let id: LocalTime
    let items: Int
  }

  let scope = KeyScope.years
  var grid = Grid<Month>()
  private var listing: Listing
  private var months: [Month] = []
  private var years: [GridSection] = []
  private var covers: [LocalTime: ItemID] = [:]
  private var places: [LocalTime: [String]] = [:]
  /// The month to put the cursor on, until the months are loaded.
  private var start: LocalTime?

  init(_ listing: Listing, at time: LocalTime?) {
    self.listing = listing
    self.listing.isByDay = false
    start = time?.cut(to: .month)
  }

  func layout(_ context: Context) -> GridLayout {
    var small = context
    small.tileHeight = max(GridLayout.tileHeights[0], context.tileHeight * 2 / 3)
    return GridLayout(years, in: context.body, captionLines: 2, shape: .cover, small)
  }

  func requests(_ context: Context) -> [any Request] {
    let shown = months[grid.visibleRange(layout(context))].map(\.id)
    guard !shown.isEmpty else { return [SectionsRequest(listing: listing)] }
    return [
      SectionsRequest(listing: listing), PeriodCoversRequest(listing: listing, periods: shown),
      PeriodPlacesRequest(listing: listing, periods: shown),
    ]
  }

  mutating func receive(_ answer: Answer, _ context: Context) -> [Intent] {
    if let (request, latest) = answer.to(PeriodCoversRequest.self) {
      for (month, cover) in zip(request.periods, latest) { covers[month] = cover }
    }
    if let (request, latest) = answer.to(PeriodPlacesRequest.self) {
      for month in request.periods { places[month] = latest[month] }
    }
    guard let (request, sections) = answer.to(SectionsRequest.self), request.listing == listing else { return [] }
    let held = start ?? current?.id
    start = nil
    months = sections.compactMap { section in section.period.map { Month(id: $0, items: section.count) } }
    years = Dictionary(grouping: months, by: \.id.year).sorted(on: { -$0.key }).map { year, own in
      let items = own.reduce(0) { $0 + $1.items }
      return GridSection(
        title: "\(year > 0 ? "\(year)" : "Without a date") · \(items.grouped)", count: own.count, sharesRows: true)
    }
    grid.put(at: months.firstIndex { $0.id == held } ?? grid.cursor, layout(context))
    return months.isEmpty ? [.pop] : []
  }

  func element(at index: Int) -> Month? { months[safe: index] }

  func tile(for month: Month) -> Tile {
    let towns = places[month.id]?.joined(separator: ", ") ?? ""
    return Tile(
      picture: covers[month.id].map { .thumbnail(item: $0) },
      captions: [Span(month.id.monthName ?? "Any month", .title), Span(towns, .muted)], badge: month.items.grouped)
  }

  mutating func perform(_ action: Action, on month: Month, _ context: Context) -> [Intent]? {
    switch action {
    case .open, .zoom: return [.pop, .tell(.monthChosen(month.id, showsDays: action == .open))]
    case .previousYear, .nextYear:
      let layout = layout(context)
      return grid.jump(forward: action == .nextYear, among: layout.sections.starts, layout) ? [] : [.endOfList]
    default: return nil
    }
  }

  func hints(_ context: Context) -> [Action] { [.open, .zoom, .previousYear, .nextYear] }

  func status(_ context: Context) -> String {
    guard let current, current.id.digits > 0 else { return "" }
    return ([current.id.inWords, current.items.counted("item")] + (places[current.id].map { [$0.listed] } ?? []))
      .joined(separator: " · ")
  }

  func draw(on canvas: inout Canvas, _ context: Context) { drawGrid(on: &canvas, context) }
}
