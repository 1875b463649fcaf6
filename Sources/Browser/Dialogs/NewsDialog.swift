import Basics
import Library
import Model
import Screen

/// Says what is new and what happened on this day, with a key for the list behind each line. It may come unasked, so
/// its keys mean nothing else on the first page of any tab, and it passes all others on.
struct NewsDialog: Dialog {
  private static let actions: [News.Topic: Action] = [
    .items: .newItems, .familiar: .newOfFamiliar, .newcomers: .newPeople, .checks: .newFaces,
    .highlights: .newHighlights,
    .memories: .onThisDay,
  ]
  private static let pictureHeight = 5

  /// It is nil until the news that the user has asked for is loaded.
  private var news: News?
  private let since: Int?

  init(_ news: News?) {
    self.news = news
    since = news?.since
  }

  func requests(_ context: Context) -> [any Request] { [NewsRequest(since: since)] }

  mutating func receive(_ answer: Answer, _ context: Context) {
    if let (_, latest) = answer.to(NewsRequest.self) { news = latest }
  }

  func passesOn(_ input: Input, _ context: Context) -> Bool {
    input.keyName != "esc" && topic(for: input, context) == nil
  }

  func handle(_ input: Input, _ context: Context) -> [Intent]? {
    guard let news, let topic = topic(for: input, context) else { return [] }
    let isNew = Query.new(since: news.since)
    return switch topic {
    case .items: [.open(PhotosPage(daysOf: isNew), on: .photos)]
    case .familiar:
      [.open(PhotosPage(daysOf: .all([isNew, .any(news.familiar.map { .person([$0.id]) })])), on: .photos)]
    case .newcomers: [.open(PeoplePage(.these(news.newcomers.map(\.id))), on: .people)]
    case .checks: [.open(nil, on: .review)]
    case .highlights:
      [
        .open(
          PhotosPage(videosWithin: .items(news.unwatchedVideos, title: "new, with highlights that wait")), on: .videos)
      ]
    case .memories: [.open(PhotosPage(daysOf: .items(news.memories, title: "the best of this day")), on: .photos)]
    }
  }

  private func topic(for input: Input, _ context: Context) -> News.Topic? {
    let topics = news?.lines.map(\.topic) ?? []
    switch input {
    case .key(let key): return topics.first { Self.actions[$0] == context.keymap.action(for: key, in: .news) }
    case .mouse(let mouse) where mouse.kind == .click: return topics[safe: mouse.position.y - layout(context).lines.y]
    default: return nil
    }
  }

  /// The new items and the memories share the row of pictures.
  private var pictures: [ItemID] {
    guard let news else { return [] }
    return Array(news.previews.prefix(news.memories.isEmpty ? .max : 3) + news.memories).unique
  }

  /// The dialog stands at the bottom, so that the top of the page stays in view.
  private func layout(_ context: Context) -> (box: Rect, pictures: Rect, lines: Rect) {
    let lineCount = max(1, news?.lines.count ?? 0)
    let hasPictures = !pictures.isEmpty && context.body.height >= lineCount + Self.pictureHeight + 8
    let above = hasPictures ? Self.pictureHeight + 1 : 0
    let box = context.body.dropping(top: max(0, context.body.height - lineCount - above - 2)).inset(x: 1)
    let inside = box.inset(x: 2, y: 1)
    return (box, inside.dropping(bottom: lineCount + 1), inside.dropping(top: above))
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    guard let news else { return }
    let (box, strip, area) = layout(context)
    canvas.clear(box.inset(x: -1))
    canvas.panel(news.hasItems || news.lines.isEmpty ? "What is new" : "On this day", at: box)
    canvas.write(" esc closes ", .muted, in: box.row(box.height - 1).inset(x: 2), .right)
    let width = Int(Double(Self.pictureHeight) * 4 / 3 / context.cell.aspect)
    for (index, item) in pictures.prefix((strip.width + 1) / (width + 1)).enumerated() {
      canvas.place(
        Placement(
          .thumbnail(item: item),
          in: Rect(x: strip.x + index * (width + 1), y: strip.y, width: width, height: strip.height)))
    }
    for (row, line) in news.lines.enumerated() {
      let key = Self.actions[line.topic].map { context.key($0, in: .news) } ?? ""
      canvas.write([Span(key + "  ", .key), Span(line.sentence)], in: area.row(row))
    }
    if news.lines.isEmpty {
      canvas.write("Nothing is new, and no earlier year has good photos of this day.", .muted, in: area)
    }
  }
}
