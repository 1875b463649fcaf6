import Basics
import Model
import Screen

/// One question at a time. The next is at hand, so answering never waits for the grouping.
struct ReviewPage: Page {
  let scope = KeyScope.review
  private var queue: [Question]?
  private var current: Question?
  private var skipped: Set<Set<PersonID>> = []
  /// The library stops giving these a moment after they are answered.
  private var answered: [Set<PersonID>] = []
  /// Asked again as soon as the library gives it, after an undo.
  private var recalled: Set<PersonID>?

  private var open: [Question] { (queue ?? []).filter { !skipped.contains($0.id) && !answered.contains($0.id) } }

  func requests(_ context: Context) -> [any Request] { [QuestionsRequest(limit: 50 * (2 + skipped.count / 50))] }

  mutating func receive(_ answer: Answer, _ context: Context) -> [Intent] {
    guard let (_, questions) = answer.to(QuestionsRequest.self) else { return [] }
    queue = questions
    let open = open
    // The question on the screen stays, or the user would answer one that they have not seen.
    current = open.first { $0.id == recalled } ?? open.first { $0.id == current?.id } ?? current ?? open.first
    if current?.id == recalled { recalled = nil }
    return []
  }

  mutating func reenter() { self = ReviewPage() }

  mutating func perform(_ action: Action, _ context: Context) -> [Intent]? {
    if action == .undo { recalled = answered.popLast() }
    guard let question = current else { return nil }
    switch action {
    case .same, .different:
      answered.append(question.id)
      if action == .same { queue?.removeAll { $0.id.contains(question.candidate.id) } }
      current = open.first
      recalled = nil
      return [.correct(question.answer(isSame: action == .same))]
    case .skip:
      skipped.insert(question.id)
      current = open.first
      recalled = nil
      return []
    case .name: return [.show(NameDialog.naming(question.candidate.id, now: question.candidate.name))]
    case .open: return [.push(PersonPage(person: question.candidate))]
    default: return nil
    }
  }

  func hints(_ context: Context) -> [Action] {
    current == nil ? [.undo, .people] : [.same, .different, .skip, .name, .undo, .open]
  }

  func status(_ context: Context) -> String {
    current.map { "\(answered.count) answered · " + context.pathLine($0.face.item) } ?? ""
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    guard let question = current else {
      drawEmpty(on: &canvas, context)
      return
    }
    let body = context.body.inset(x: 1)
    canvas.write(question.text, .title, in: body.row(1), .centre)
    for placement in place(question, in: body.dropping(top: 3), on: &canvas, context) { canvas.place(placement) }
    var unseen = canvas
    canvas.frame.upcoming = open.filter { $0.id != question.id }.prefix(1).flatMap {
      place($0, in: body.dropping(top: 3), on: &unseen, context)
    }
  }

  /// The two faces side by side, and the photo: beside them in a wide window, under them in a tall one.
  private func place(_ question: Question, in area: Rect, on canvas: inout Canvas, _ context: Context) -> [Placement<
    PictureSource
  >] {
    let isTall = Double(area.height) / context.cell.aspect > Double(area.width) * 0.6
    let share =
      isTall
      ? Size(width: area.width / 2 - 3, height: area.height / 2 - 2)
      : Size(width: area.width / 3 - 2, height: area.height - 4)
    let side = context.fit(PixelSize(side: 1), in: Rect(share)).size
    let cell = Size(width: side.width + 2, height: side.height + 4)
    let gap = 1
    let block = isTall ? area : area.centred(Size(width: area.width, height: cell.height))
    let left = isTall ? area.x + (area.width - 2 * cell.width - gap) / 2 : area.x
    var placements: [Placement<PictureSource>] = []
    for (index, person) in [question.person, question.candidate].enumerated() {
      let rect = Rect(x: left + index * (cell.width + gap), y: block.y, width: cell.width, height: cell.height)
      canvas.border(rect.dropping(bottom: 2), index == 0 ? .border : .cursor)
      canvas.write(
        [person.name.map { Span($0, .title) } ?? Span("No name", .muted)], in: rect.row(cell.height - 2), .centre)
      canvas.write(person.counts, .muted, in: rect.row(cell.height - 1), .centre)
      placements.append(Placement(.face(person.cover), in: rect.dropping(bottom: 2).inset(x: 1, y: 1)))
    }
    let room =
      isTall ? area.dropping(top: cell.height + 1) : block.dropping(left: 2 * (cell.width + gap), top: 1, bottom: 3)
    let item = question.face.item
    let outline = PictureSource.Outline(box: question.face.box, isCurrent: true)
    let source =
      question.face.time.map { PictureSource.frame(item: item.id, time: $0) }
      ?? .photo(item: item.id, region: .whole, outlines: [outline])
    return (placements + [Placement(source, standIn: .preview(item: item.id), in: context.fit(item.size, in: room))])
      .filter { !$0.rect.isEmpty }
  }

  private func drawEmpty(on canvas: inout Canvas, _ context: Context) {
    guard queue != nil else {
      canvas.message("Looking for questions…", "", in: context.body)
      return
    }
    guard context.analysis != .notAgreed else {
      canvas.emptyLibrary("questions", needsAnalysis: true, context)
      return
    }
    let text =
      skipped.isEmpty
      ? "No two groups look alike enough to ask about. Press \(context.key(.people)) to name people; new photos may bring new questions."
      : "Press \(context.key(.review)) to go through the \(skipped.count) that you skipped."
    canvas.message("No more questions", text, in: context.body)
  }
}
