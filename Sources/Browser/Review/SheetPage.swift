import Basics
import Library
import Model
import Screen

/// Shows one sheet after another: those about one topic, or all that Review has.
///
/// A sheet never changes while it is shown, or the user would answer for faces that they have not seen.
struct SheetPage: GridPage {
  private enum State {
    case loading
    case showing(Sheet)
    /// Only this sheet is left, which is not worthwhile.
    case offering(Sheet)
    case empty
  }

  let scope = KeyScope.review
  var grid = Grid<Sheet.Entry>()
  /// It is nil in Review.
  private let topic: Sheet.Topic?
  private var state = State.loading
  /// The person whom each entry is given to, as the sheet stands.
  private var owners: [PersonID?] = []
  private var skipped: Set<Sheet.Topic> = []
  private var takesLongShots = false
  /// The sheets that were answered, with their answers, so that undo can put them back.
  private var answered: [(sheet: Sheet, owners: [PersonID?])] = []
  /// The sheet whose answer was just undone. It is shown again with its ticks, if it is still the same.
  private var undone: (sheet: Sheet, owners: [PersonID?])?

  init(about topic: Sheet.Topic? = nil) { self.topic = topic }

  init(showing sheet: Sheet) {
    topic = sheet.topic
    show(sheet)
  }

  private var sheet: Sheet? { if case .showing(let sheet) = state { sheet } else { nil } }
  private var isAboutMore: Bool { if case .more = sheet?.topic { true } else { false } }

  private mutating func show(_ sheet: Sheet) {
    state = .showing(sheet)
    owners = sheet.entries.map { $0.suggestion == nil ? $0.face.person : nil }
    if let undone, undone.sheet.entries.map(\.id) == sheet.entries.map(\.id) { owners = undone.owners }
    undone = nil
    grid.rewind()
  }

  func requests(_ context: Context) -> [any Request] {
    guard sheet == nil, !context.isCorrecting else { return [] }
    return [SheetRequest((topic ?? undone?.sheet.topic).map { .about($0) } ?? .next(without: skipped))]
  }

  mutating func receive(_ answer: Answer, _ context: Context) -> [Intent] {
    guard let (_, latest) = answer.to(SheetRequest.self), sheet == nil, context.isCurrent(answer) else { return [] }
    guard let latest else {
      state = undone == nil ? .empty : .loading
      undone = nil
      return []
    }
    // Whoever has just answered the likely faces of a person is not handed the unlikely ones unasked.
    let isOnlyLongShots = latest.longShotCount == latest.entries.count
    if topic != nil && answered.isEmpty && isOnlyLongShots { takesLongShots = true }
    if undone != nil || takesLongShots || (topic == nil ? latest.isWorthwhile : !isOnlyLongShots) {
      show(latest)
    } else {
      state = .offering(latest)
    }
    return []
  }

  mutating func observe(_ event: PageEvent, _ context: Context) {
    switch event {
    case .tabSelected: self = SheetPage(about: topic)
    case .named(let person, _) where sheet?.topic.people.contains(person) == true: state = .loading
    default: break
    }
  }

  func layout(_ context: Context) -> GridLayout {
    sheet.map { SheetView(sheet: $0, context: context).layout }
      ?? GridLayout([], in: context.body, context)
  }

  func element(at index: Int) -> Sheet.Entry? { sheet?.entries[safe: index] }
  func tile(for entry: Sheet.Entry) -> Tile { Tile(picture: .face(entry.id)) }

  mutating func performOnPage(_ action: Action, _ context: Context) -> [Intent]? {
    if action == .undo || action == .redo {
      undone = action == .undo ? answered.popLast() : nil
      state = .loading
      return nil
    }
    if action == .skip && topic != nil { return [.pop, .perform(.nextUnnamed)] }
    if action == .open, case .offering(let sheet) = state {
      takesLongShots = true
      show(sheet)
      return []
    }
    guard let sheet else { return nil }
    switch action {
    case .select:
      toggle(grid.cursor, of: sheet)
      return perform(.right, context)
    case .selectAll where sheet.subjects.count == 1:
      owners = Array(repeating: owners.contains(nil) ? sheet.topic.people[0] : nil, count: owners.count)
    case .selectAll: return [.explain("On this sheet each face is given to one of two people")]
    case .different where !isAboutMore:
      owners[grid.cursor] = nil
      return perform(.right, context)
    case .same, .different: return answer(sheet, isRefusal: action == .different, context)
    case .skip:
      skipped.insert(sheet.topic)
      state = .loading
    case .name:
      let person = sheet.subjects[0].person
      guard person.name == nil else {
        return [.explain("\(context.key(.different, in: scope)) says no; \(person.title) has a name already")]
      }
      return [.show(NameDialog.naming(person.id, seenAs: person.cover, now: nil))]
    default: return nil
    }
    return []
  }

  /// Gives an entry to the other of two subjects, or ticks or unticks it for a single one.
  private mutating func toggle(_ entry: Int, of sheet: Sheet) {
    let people = sheet.topic.people
    guard sheet.subjects.count == 1 else {
      owners[entry] = owners[entry] == people[0] ? people[1] : people[0]
      return
    }
    owners[entry] = owners[entry] == nil ? people[0] : nil
  }

  /// Refusing every face has its own key, so that neither a slip nor a forgotten tick does it.
  private mutating func answer(_ sheet: Sheet, isRefusal: Bool, _ context: Context) -> [Intent] {
    let hasTicks = owners.contains { $0 != nil }
    if isAboutMore && hasTicks == isRefusal {
      let (tick, same, none) = (
        context.key(.select, in: scope), context.key(.same, in: scope), context.key(.different, in: scope)
      )
      return [
        .explain(
          hasTicks
            ? "some faces are ticked; \(same) answers the sheet"
            : "nothing is ticked; \(tick) ticks a face, and \(none) says that none is right")
      ]
    }
    answered.append((sheet, owners))
    state = .loading
    return [.correct(sheet.answer(owners: owners))]
  }

  mutating func perform(_ action: Action, on entry: Sheet.Entry, _ context: Context) -> [Intent]? {
    guard action == .open else { return nil }
    if let stay = entry.face.span {
      return [.push(VideoPage(item: entry.face.item, at: entry.face.time ?? stay.lowerBound))]
    }
    return [
      .push(PhotoPage(.faces(.these(entry.faces), Window(total: entry.faces.count, elements: [entry.face])), at: 0))
    ]
  }

  mutating func point(_ mouse: Mouse, at spot: Int, in rect: Rect, _ context: Context) -> [Intent] {
    guard let sheet, mouse.kind == .click || mouse.kind == .doubleClick else { return [] }
    grid.put(at: spot, layout(context))
    toggle(spot, of: sheet)
    return []
  }

  func hints(_ context: Context) -> [Action] {
    guard let sheet else { return [.undo, .people] }
    let naming: [Action] = sheet.subjects[0].person.name == nil ? [.name] : []
    return [.select, .same, .different] + naming + [.skip, .open, .undo]
      + (sheet.subjects.count == 1 ? [.selectAll] : [])
  }

  func status(_ context: Context) -> String {
    guard let sheet, let current else { return "" }
    return SheetView(sheet: sheet, context: context).status(of: current)
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    guard let sheet else {
      drawEmpty(on: &canvas, context)
      return
    }
    let view = SheetView(sheet: sheet, context: context)
    view.drawHead(owners: owners, on: &canvas)
    grid.draw(on: &canvas, view.layout) { index in
      sheet.entries[safe: index].map { view.tile(for: $0, owner: owners[index]) }
    }
  }

  private func drawEmpty(on canvas: inout Canvas, _ context: Context) {
    let back = "Press \(context.key(.back)) to go back."
    let skips =
      skipped.isEmpty
      ? "" : "Press \(context.key(.review)) for the \(skipped.count.counted("sheet")) that you skipped. "
    let source = "Faces that may be of someone you have named appear here."
    let naming = "Press \(context.key(.people)) to name people; new names and photos may bring new sheets."
    switch (state, topic) {
    case (.loading, _): canvas.message("Looking for faces…", "", in: context.body)
    case _ where context.analysis == .notAgreed:
      canvas.emptyLibrary("faces to review", source: source, needsAnalysis: true, context)
    case (.offering(let sheet), .some):
      let name = sheet.subjects[0].person.name ?? "this person"
      let text =
        "Only long shots are left. Press \(context.key(.open)) to see them anyway, or \(context.key(.back)) to go back."
      canvas.message("No more faces look like \(name)", text, in: context.body)
    case (_, .joined): canvas.message("No new face waits to be checked", back, in: context.body)
    case (_, .some): canvas.message("No unnamed face is left that could be this person", back, in: context.body)
    case (.offering, nil):
      canvas.message(
        "The rest are long shots", "\(skips)Press \(context.key(.open)) to see them anyway. \(naming)", in: context.body
      )
    default: canvas.message("Nothing to review", "\(source) \(skips)\(naming)", in: context.body)
    }
  }
}
