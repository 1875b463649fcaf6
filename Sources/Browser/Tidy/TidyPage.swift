import Basics
import Library
import Model
import Screen

/// Four lists of files that take up space. The file under the cursor is shown beside the copy that would stay.
struct TidyPage: ClickablePage {
  let scope = KeyScope.tidy
  private var lists: [TidyKind: TidyList] = [:]
  private var kind = TidyKind.identical
  private var cursor = 0
  private var isAllSelected = false

  private var entries: [TidyEntry] { lists[kind]?.entries ?? [] }
  private var current: TidyEntry? { entries[safe: cursor] }

  var isEmpty: Bool { entries.isEmpty }

  func requests(_ context: Context) -> [any Request] {
    ([kind] + TidyKind.allCases).unique.map { TidyRequest(kind: $0) }
  }

  mutating func receive(_ answer: Answer, _ context: Context) -> [Intent] {
    guard let (request, list) = answer.to(TidyRequest.self) else { return [] }
    let held = current?.file.item.path
    lists[request.kind] = list
    move(to: entries.firstIndex { $0.file.item.path == held } ?? cursor)
    return []
  }

  private mutating func move(to index: Int) { cursor = index.clamped(to: 0...max(0, entries.count - 1)) }

  private mutating func turn(by step: Int) {
    let all = TidyKind.allCases
    kind = all[((all.firstIndex(of: kind) ?? 0) + step + all.count) % all.count]
    cursor = 0
  }

  mutating func perform(_ action: Action, _ context: Context) -> [Intent]? {
    let wasAllSelected = exchange(&isAllSelected, with: false)
    if wasAllSelected && [.selectAll, .back].contains(action) { return [] }
    if wasAllSelected && action == .trash { return perform(.trashAll, context) }
    let page = listArea(context).height
    let steps: [Action: Int] = [
      .up: -1, .down: 1, .pageUp: -page, .pageDown: page, .first: -entries.count, .last: entries.count,
    ]
    if let step = steps[action] {
      move(to: cursor + step)
    } else if [.switchView, .right, .left].contains(action) {
      turn(by: action == .left ? -1 : 1)
    } else {
      return current.flatMap { perform(action, on: $0, context) }
    }
    return []
  }

  private mutating func perform(_ action: Action, on entry: TidyEntry, _ context: Context) -> [Intent]? {
    let item = entry.file.item
    switch action {
    case .trash: return [trashing([entry], context)]
    case .trashAll where kind == .lesser, .selectAll where kind == .lesser:
      return [
        .explain("a look-alike is only a guess, so trash them one at a time, with \(context.key(.trash, in: scope))")
      ]
    case .trashAll where kind == .largest, .selectAll where kind == .largest:
      return [.explain("discard the files that you do not want, and then trash them from the Discards list")]
    case .selectAll:
      isAllSelected = true
      return []
    case .trashAll: return [trashing(entries, context)]
    case .chooseBest where kind == .identical:
      // Among identical files, a discarded one is never kept. So discarding the keeper makes this copy stay.
      guard item.pick != .discarded, let keeper = entry.keeper else { return [.explain("this copy is discarded")] }
      return [.correct(.pick(.shown([keeper.item]), .set(.discarded)))]
    case .chooseBest: return [.correct(.chooseBest(item.id))]
    case .takeApart: return [.correct(.takeApart(stackOf: item.id))]
    case .stack where item.kind == .video, .open where item.kind == .video: return [.push(VideoPage(item: item))]
    case .stack, .open: return [item.stack == nil ? .push(DetailsPage(item: item)) : StackPage.opening(item)]
    case .details: return [.push(DetailsPage(item: item))]
    case .openOutside: return [.effect(.openOutside(item.path, at: item.kind == .video ? 0 : nil))]
    default: return context.pick(action, of: item, movingOn: { move(to: cursor + 1) })
    }
  }

  private func trashing(_ chosen: [TidyEntry], _ context: Context) -> Intent {
    let paths = Set(chosen.map(\.file.item.path))
    let order: TrashOrder
    if kind == .identical {
      order = .extras(only: paths)
    } else if kind == .lesser, let keeper = chosen[0].keeper {
      order = .lesser(chosen[0].file.item.path, keeping: keeper.item.path)
    } else if chosen[0].file.item.pick == .discarded {
      order = .discarded(only: paths)
    } else {
      return .explain("this may be its last copy; discard it first, with \(context.key(.discard, in: scope))")
    }
    return .show(ChoiceDialog(trashing: chosen, by: order, context))
  }

  /// A negative spot is the title of a list, and any other spot is an entry.
  mutating func point(_ mouse: Mouse, at spot: Int, in rect: Rect, _ context: Context) -> [Intent] {
    guard mouse.kind == .click else { return [] }
    isAllSelected = false
    if spot < 0 { kind = TidyKind.allCases[-spot - 1] }
    move(to: spot)
    return []
  }

  func hints(_ context: Context) -> [Action] {
    guard current != nil else { return [.switchView, .undo] }
    let own: [Action] =
      switch kind {
      case .identical: [.trash, .selectAll, .chooseBest, .undo]
      case .lesser: [.trash, .stack, .chooseBest, .takeApart, .undo]
      case .discarded: [.trash, .selectAll, .discard, .undo]
      case .largest: [.discard, .trash, .undo]
      }
    return [.switchView] + own + [.details]
  }

  func status(_ context: Context) -> String {
    if isAllSelected {
      return "The whole list is selected · \(context.key(.trash, in: scope)) moves it to the trash"
    }
    let refused = lists[kind]?.refused ?? []
    let note = refused.first.map { "\(refused.count.grouped) cannot go, such as \($0.path.name): \($0.reason)" }
    return [
      current.map { _ in "\((cursor + 1).grouped) of \(entries.count.grouped)" },
      note ?? current.map { _ in kind.explanation },
    ]
    .compactMap { $0 }.joined(separator: " · ")
  }

  private func listArea(_ context: Context) -> Rect {
    let body = context.body.inset(x: 2)
    return Rect(x: body.x, y: body.y + 3, width: body.width, height: max(1, min(entries.count, body.height / 5)))
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    drawTitles(on: &canvas, in: context.body.inset(x: 2))
    guard let current else {
      let isLoaded = lists[kind] != nil
      canvas.message(
        isLoaded ? "No \(kind.title.lowercased())" : "Looking at the files",
        isLoaded ? kind.explanation + " appear here." : "",
        in: context.body.dropping(top: 2))
      return
    }
    let area = listArea(context)
    let first = cursor / area.height * area.height
    for (row, entry) in entries.dropFirst(first).prefix(area.height).enumerated() {
      draw(entry, isCurrent: first + row == cursor, in: area.row(row), on: &canvas, context)
      canvas.addTarget(area.row(row), as: .spot(first + row))
    }
    TidyComparison(entry: current).draw(
      on: &canvas, in: context.body.inset(x: 1).dropping(top: area.maxY - context.body.y), context)
  }

  private func drawTitles(on canvas: inout Canvas, in area: Rect) {
    let width = min(22, area.width / TidyKind.allCases.count)
    for (column, shown) in TidyKind.allCases.enumerated() {
      let cell = Rect(x: area.x + column * width, y: area.y, width: width - 1, height: 2)
      let amount = lists[shown].map {
        $0.entries.isEmpty ? "none" : "\($0.entries.count.grouped) · \($0.bytes.asByteSize)"
      }
      canvas.write((shown == kind ? "▸ " : "  ") + shown.title, shown == kind ? .title : .muted, in: cell.row(0))
      canvas.write("  " + (amount ?? "…"), shown == kind ? .highlight : .muted, in: cell.row(1))
      canvas.addTarget(cell, as: .spot(-column - 1))
    }
  }

  private func draw(_ entry: TidyEntry, isCurrent: Bool, in line: Rect, on canvas: inout Canvas, _ context: Context) {
    let item = entry.file.item
    let used = canvas.write(item.pickSigns.spaced + [Span(" " + entry.bytes.asByteSize, .muted)], in: line, .right)
    let path = context.shortened(item.path).truncated(to: line.width - used - 3, keepingEnd: true)
    canvas.write(
      (isAllSelected ? "✓ " : isCurrent ? "▸ " : "  ") + path, isCurrent || isAllSelected ? .selected : .text,
      in: line.dropping(right: used))
  }
}

extension TidyKind {
  fileprivate var title: String {
    switch self {
    case .identical: "Identical copies"
    case .lesser: "Lesser copies"
    case .discarded: "Discards"
    case .largest: "Largest files"
    }
  }

  fileprivate var explanation: String {
    switch self {
    case .identical: "Files with an identical copy in the same library folder"
    case .lesser: "Files that look like a better one"
    case .discarded: "Files that you have discarded"
    case .largest: "The files that take the most space"
    }
  }
}
