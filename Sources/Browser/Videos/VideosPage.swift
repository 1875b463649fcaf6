import Basics
import Model
import Screen

struct VideosPage: Page {
  let scope = KeyScope.videos
  private var items = ItemList(Listing(kind: .video))
  private var grid = Grid()
  private var selection = Selection<Item>()

  private func layout(_ context: Context) -> GridLayout {
    GridLayout([GridSection(count: items.count)], in: context.body, captionLines: 2, aspect: 16 / 9, context)
  }

  func requests(_ context: Context) -> [any Request] { items.requests(for: grid.wantedRange(layout(context))) }

  mutating func receive(_ answer: Answer, _ context: Context) -> [Intent] {
    grid.follow(to: items.receive(answer, following: grid.cursor), layout(context))
    return []
  }

  func bookmarkPlace(_ context: Context) -> Bookmark.Place? {
    .init(scope: scope, index: items.bookmarkIndex(of: grid.cursor))
  }

  mutating func go(to place: Bookmark.Place, _ context: Context) -> Bool {
    guard let index = items.index(ofBookmark: place.index) else { return false }
    grid.put(at: index, layout(context))
    return items[grid.cursor] != nil
  }

  mutating func perform(_ action: Action, _ context: Context) -> [Intent]? {
    if grid.move(action, layout(context)) { return [] }
    guard let item = items[grid.cursor] else { return nil }
    switch action {
    case .open: return [.push(VideoPage(item: item))]
    case .select:
      selection.toggle(item)
      return perform(.right, context)
    case .back: return selection.clear() ? [] : nil
    case .reel: return [.show(ExportQuestions.reel(of: selection.take(or: nil).map(\.path), person: nil))]
    case .openOutside: return [.effect(.openOutside(item.path, at: 0))]
    default: return nil
    }
  }

  mutating func point(_ mouse: Mouse, at spot: Int, in rect: Rect, _ context: Context) -> [Intent] {
    grid.point(mouse, at: spot, layout(context)) ? perform(.open, context) ?? [] : []
  }

  func hints(_ context: Context) -> [Action] { items.count > 0 ? [.open, .select, .reel, .openOutside] : [.rescan] }
  func status(_ context: Context) -> String { selection.note + (items[grid.cursor].map(context.pathLine) ?? "") }

  func draw(on canvas: inout Canvas, _ context: Context) {
    if items.sections?.isEmpty == true { return canvas.emptyLibrary("videos", context) }
    grid.draw(on: &canvas, layout(context)) { index in
      items[index].map { item in
        let highlights =
          item.highlightCount.map { $0 == 0 ? "no highlights" : $0.counted("highlight") } ?? "not analyzed"
        return Tile(
          picture: .thumbnail(item: item.id),
          captions: [
            Span("\(item.path.name)", .title),
            Span("\(max(item.duration.rounded(), 1).asClock) · \(highlights)", .muted),
          ],
          isSelected: selection.contains(item), badge: item.isOffline ? "offline" : nil)
      }
    }
  }
}
