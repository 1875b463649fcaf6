import Basics
import Library
import Model

/// The grid of all videos.
struct VideosPage: GridPage, BookmarkedPage {
  let scope = KeyScope.videos
  private var items = ItemList(Listing(kind: .video))
  var grid = Grid<Item>()

  func layout(_ context: Context) -> GridLayout {
    GridLayout([GridSection(count: items.count)], in: context.body, captionLines: 2, aspect: 16 / 9, context)
  }

  func requests(_ context: Context) -> [any Request] { items.requests(for: grid.wantedRange(layout(context))) }

  mutating func receive(_ answer: Answer, _ context: Context) -> [Intent] {
    grid.follow(to: items.receive(answer, following: grid.cursor), layout(context))
    return []
  }

  func bookmarkPosition(_ context: Context) -> Bookmark.Position? {
    .init(scope: scope, index: items.bookmarkIndex(of: grid.cursor))
  }

  mutating func go(to position: Bookmark.Position, _ context: Context) -> Bool {
    guard let index = items.index(ofBookmark: position.index) else { return false }
    grid.put(at: index, layout(context))
    return current != nil
  }

  mutating func perform(_ action: Action, on item: Item, _ context: Context) -> [Intent]? {
    switch action {
    case .open: return [.push(VideoPage(item: item))]
    case .export: return [export(items, from: item, named: "videos", context)]
    case .reel:
      return [.show(ExportQuestions.reel(of: grid.selection.take(or: nil).oldestFirst.map(\.path), person: nil))]
    case .details: return [.push(DetailsPage(item: item))]
    case .date:
      let chosen = takeChosen().map(\.id)
      return [.show(PromptDialog.date(of: .items(chosen), count: chosen.count))]
    case .openOutside: return [.effect(.openOutside(item.path, at: 0))]
    default: return pick(action, in: items, context)
    }
  }

  func hints(_ context: Context) -> [Action] {
    items.count > 0 ? [.open, .select, .reel, .favourite, .details, .openOutside] : [.rescan]
  }
  func status(_ context: Context) -> String { grid.selection.note + (current.map(context.pathLine) ?? "") }

  func draw(on canvas: inout Canvas, _ context: Context) {
    if items.sections?.isEmpty == true {
      canvas.emptyLibrary("videos", context)
      return
    }
    drawGrid(on: &canvas, context)
  }

  func element(at index: Int) -> Item? { items[index] }

  func tile(for item: Item) -> Tile {
    let highlights = item.highlightCount.map { $0 == 0 ? "no highlights" : $0.counted("highlight") } ?? "not analyzed"
    let length = max(item.duration.rounded(), 1).asClock
    return Tile(
      picture: .thumbnail(item: item.id),
      captions: [Span("\(item.path.name)", .title), Span("\(length) · \(highlights)", .muted)],
      badge: item.isOffline ? "offline" : nil, picks: item.pickSigns)
  }
}
