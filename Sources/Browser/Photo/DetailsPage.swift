import Library
import Model
import Screen

/// Shows everything that is known about one photo or video, however long it is.
struct DetailsPage: Page {
  let scope = KeyScope.details
  private let item: Item
  private var rows = DetailRows()
  private var scroller = TextScroller()

  init(item: Item) { self.item = item }

  func requests(_ context: Context) -> [any Request] {
    [FacesInItemRequest(item: item.id), CopiesRequest(item: item.id)]
  }

  mutating func receive(_ answer: Answer, _ context: Context) -> [Intent] {
    rows.receive(answer)
    return []
  }

  private func content(_ context: Context) -> (lines: [[Span]], area: Rect) {
    let area = CaptionedLayout(context).text
    return (rows.lines(for: item, width: area.width, isBrief: false, context), area)
  }

  mutating func perform(_ action: Action, _ context: Context) -> [Intent]? {
    let (lines, area) = content(context)
    if scroller.scroll(action, lines: lines.count, height: area.height) { return [] }
    switch action {
    case .details: return [.pop]
    case .date: return [.show(PromptDialog.date(of: .items([item.id]), count: 1))]
    default: return nil
    }
  }

  func hints(_ context: Context) -> [Action] { [.date] }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let (lines, area) = content(context)
    scroller.draw(lines, in: area, on: &canvas)
    CaptionedLayout(context).drawPhoto(of: item, on: &canvas, context)
  }
}
