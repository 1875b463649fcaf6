import Basics
import Library
import Model
import Screen

/// Shows the photos of one stack side by side. The best stays on the left, and the others scroll beside it.
struct StackPage: ClickablePage {
  private static let narrowestPane = 44
  private static let captionLines = 3

  let scope = KeyScope.stack
  private var items: [Item]
  private var cursor = 0
  private var zoom = Zoom()

  private init(item: Item) { items = [item] }

  static func opening(_ item: Item) -> Intent {
    item.stack == nil ? .explain("No copy or near shot of this photo was found") : .push(StackPage(item: item))
  }

  func requests(_ context: Context) -> [any Request] { [StackRequest(item: items[0].id)] }

  mutating func receive(_ answer: Answer, _ context: Context) -> [Intent] {
    guard let (_, latest) = answer.to(StackRequest.self) else { return [] }
    guard latest.count > 1 else { return [.pop] }
    let held = items[cursor].id
    items = latest
    cursor = latest.firstIndex { $0.id == held } ?? 0
    return []
  }

  mutating func perform(_ action: Action, _ context: Context) -> [Intent]? {
    let item = items[cursor]
    let region = zoom.region(of: item.size, in: Self.pictureArea(in: panes(context)[0].rect), context)
    if zoom.pan(action, from: region) { return [] }
    switch action {
    case .left, .up: step(by: -1)
    case .right, .down: step(by: 1)
    case .switchView: cursor = (cursor + 1) % items.count
    case .first: cursor = 0
    case .last: cursor = items.count - 1
    case .zoom, .larger, .smaller: zoom.change(by: action)
    case .back where zoom.isIn: zoom = Zoom()
    case .chooseBest: return [.correct(.chooseBest(item.id))]
    case .takeApart: return [.pop, .correct(.takeApart(stackOf: item.id))]
    case .details: return [.push(DetailsPage(item: item))]
    default: return context.pick(action, of: item, movingOn: { step(by: 1) })
    }
    return []
  }

  private mutating func step(by count: Int) { cursor = (cursor + count).clamped(to: 0...items.count - 1) }

  mutating func point(_ mouse: Mouse, at spot: Int, in rect: Rect, _ context: Context) -> [Intent] {
    if mouse.kind == .click { cursor = spot }
    return []
  }

  func hints(_ context: Context) -> [Action] {
    (zoom.isIn ? [.switchView] : [.left, .right]) + [.chooseBest, .zoom, .takeApart, .favourite, .discard, .details]
  }

  func status(_ context: Context) -> String {
    let kind = items[0].stack?.kind == .burst ? "in this burst" : "copies"
    let position =
      ["\(cursor + 1) of \(items.count) \(kind)", zoom.note].compactMap { $0 }.joined(separator: " · ") + " · "
    return position
      + context.shortened(items[cursor].path).truncated(to: context.size.width - 2 - position.columns, keepingEnd: true)
  }

  /// Returns the panes to draw. The photos beside the best one change a screenful at a time.
  private func panes(_ context: Context) -> [(index: Int, rect: Rect)] {
    let body = context.body.inset(x: 1)
    let count = max(2, min(items.count, body.width / Self.narrowestPane))
    let first = min(1 + max(0, cursor - 1) / (count - 1) * (count - 1), max(1, items.count - count + 1))
    let width = body.width / count
    // The frames are no higher than the photos need, until zooming has a use for the whole height.
    let room = Self.pictureArea(in: Rect(width: width, height: body.height))
    let spare = zoom.isIn ? 0 : room.height - (items.map { context.fit($0.size, in: room).height }.max() ?? 0)
    return ([0] + (first..<first + count - 1)).filter(items.indices.contains).enumerated().map { column, index in
      (index, Rect(x: body.x + column * width, y: body.y + spare / 2, width: width, height: body.height - spare))
    }
  }

  private static func pictureArea(in pane: Rect) -> Rect { pane.dropping(bottom: captionLines).inset(x: 1, y: 1) }

  func draw(on canvas: inout Canvas, _ context: Context) {
    guard items.count > 1 else { return }
    for (index, pane) in panes(context) { draw(index, in: pane, on: &canvas, context) }
  }

  private func draw(_ index: Int, in pane: Rect, on canvas: inout Canvas, _ context: Context) {
    let item = items[index]
    let box = pane.dropping(bottom: Self.captionLines)
    canvas.border(box, index == cursor ? .cursor : .border, isHeavy: index == cursor)
    canvas.write(
      index == 0 ? " best " : " \(index + 1) of \(items.count) ", index == 0 ? .highlight : .muted,
      in: box.row(0).inset(x: 1))
    canvas.write(item.pickSigns.spaced, in: box.row(box.height - 1).inset(x: 1))
    canvas.addTarget(pane, as: .spot(index))

    let area = Self.pictureArea(in: pane)
    let region = zoom.region(of: item.size, in: area, context)
    canvas.place(
      Placement(
        .photo(item: item.id, region: region, outlines: []), standIn: zoom.isIn ? nil : .preview(item: item.id),
        in: context.fit(item.size.part(region), in: area)))

    let captions = pane.dropping(top: box.height).inset(x: 1)
    let size =
      "\(item.size.width)×\(item.size.height) · \(item.fileSize.asByteSize)" + (item.isOffline ? " · offline" : "")
    // The date includes the seconds, since the shots of a burst differ only in those.
    let date = item.taken.map { $0.precision == .second ? $0.description.replacing("T", with: " ") : $0.date }
    canvas.write("\(item.path.name)", .title, in: captions.row(0))
    canvas.write(size, .text, in: captions.row(1))
    canvas.write(date ?? "no date", .muted, in: captions.row(2))
  }
}
