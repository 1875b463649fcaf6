import Basics
import Library
import Model

/// The grid of people. It shows the main list, the others, the hidden people, or the new ones.
struct PeoplePage: GridPage, BookmarkedPage {
  private static let firstLimit = 400

  let scope = KeyScope.people
  private let circle: PeopleList.Circle
  var grid = Grid<Person>()
  private var order = PeopleOrder()
  private var headcount: PeopleList.Headcount?
  private var crowd: [FaceID] = []
  private var limit = firstLimit
  /// Whether the order is fixed. Until the user does something, it follows the scan.
  private var isFrozen = false
  /// Whether a scan is still finding people. A frozen order is then sorted again when the scan ends.
  private var isProvisional = false
  /// The user's actions that have to wait until everyone is loaded.
  private var waiting: [Action] = []
  /// The range that is being selected. While there is one, the selection follows the cursor.
  private var range: (start: PersonID, earlier: Selection<Person>)?

  init(_ circle: PeopleList.Circle = .main) { self.circle = circle }

  private var total: Int { headcount?[circle] ?? 0 }
  private var listsHidden: Bool { circle == .hidden }
  /// Whether the tile for Others is shown. It comes after the last person.
  private var hasOthersTile: Bool { circle == .main && !crowd.isEmpty && order.people.count >= total }
  private var isOnOthersTile: Bool { hasOthersTile && grid.cursor == order.people.count }

  func element(at index: Int) -> Person? { order.people[safe: index] }

  func layout(_ context: Context) -> GridLayout {
    let title: String? =
      switch circle {
      case .main: nil
      case .others: "Others: seen once, in the background or in one crowd"
      case .hidden: "Hidden"
      case .these: "New people"
      }
    let section = GridSection(title: title, count: order.people.count + (hasOthersTile ? 1 : 0))
    return GridLayout([section], in: context.body, captionLines: 2, context)
  }

  func requests(_ context: Context) -> [any Request] { [PeopleRequest(circle: circle, limit: limit)] }

  mutating func receive(_ answer: Answer, _ context: Context) -> [Intent] {
    guard let (_, list) = answer.to(PeopleRequest.self) else { return [] }
    let held = isFrozen || grid.cursor > 0 ? current?.id : nil
    // Newcomers can push the people in view past the end of what is loaded. More people are then loaded before anything
    // moves.
    let cutoff = list.people.count < list.headcount[circle] ? list.people.last : nil
    if let cutoff, let current, held != nil, !list.people.contains(where: { $0.id == held }),
      current.faces <= cutoff.faces, current.name == nil
    {
      limit *= 2
      return []
    }
    let staysOnOthersTile = isOnOthersTile && isFrozen
    let hasNewcomers = order.merge(list.people) && headcount != nil
    if !isFrozen { order = PeopleOrder(list.people) }
    if context.progress != nil && (hasNewcomers || list.people.isEmpty) { isProvisional = true }
    headcount = list.headcount
    crowd = list.crowd
    let layout = layout(context)
    grid.follow(
      to: staysOnOthersTile ? layout.count - 1 : order.people.firstIndex { $0.id == held }, layout)
    loadMoreIfNeeded()
    let due = waiting
    waiting = []
    return due.flatMap { perform($0, context) ?? [] }
  }

  private mutating func loadMoreIfNeeded() {
    if limit < total && grid.cursor + 200 > limit { limit *= 2 }
  }

  mutating func observe(_ event: PageEvent, _ context: Context) {
    switch event {
    case .tabSelected: isFrozen = false
    case .named(let person, let name): order.rename(person, to: name)
    case .idle: sortAfterScan(context)
    case .viewerClosed, .monthChosen, .titleChosen, .musicChosen: break
    }
  }

  private mutating func sortAfterScan(_ context: Context) {
    guard isProvisional, grid.selection.isEmpty else { return }
    let held = isFrozen ? current?.id : nil
    isProvisional = false
    isFrozen = false
    order = PeopleOrder(order.byImportance)
    grid.follow(to: order.people.firstIndex { $0.id == held }, layout(context))
  }

  func bookmarkPosition(_ context: Context) -> Bookmark.Position? {
    circle != .main ? nil : .init(scope: scope, index: grid.cursor, person: current?.id)
  }

  mutating func go(to position: Bookmark.Position, _ context: Context) -> Bool {
    if let index = order.people.firstIndex(where: { $0.id == position.person }) {
      grid.put(at: index, layout(context))
    } else if limit <= min(position.index, total) {
      limit = position.index.clamped(to: 0...total) + Self.firstLimit
      return false
    }
    return true
  }

  mutating func performOnPage(_ action: Action, _ context: Context) -> [Intent]? {
    // A quick “select all, hide” must not hide only the people who are loaded so far.
    let needsEveryone = [.last, .selectAll].contains(action) && limit < total
    if needsEveryone { limit = total + Self.firstLimit }
    if needsEveryone || (!waiting.isEmpty && [.selectAll, .hide, .merge, .favourite, .unname].contains(action)) {
      waiting.append(action)
      return []
    }
    if [.select, .selectAll, .back].contains(action) { range = nil }
    switch action {
    case .showHidden: return [listsHidden ? .pop : .push(PeoplePage(.hidden))]
    case .showOthers: return [circle == .others ? .pop : .push(PeoplePage(.others))]
    case .open where isOnOthersTile: return [.push(PeoplePage(.others))]
    case .hide where isOnOthersTile && !grid.selection.isEmpty, .merge where isOnOthersTile && !grid.selection.isEmpty:
      return grid.selection.elements.first.flatMap { perform(action, on: $0, context) }
    case .name, .moreFaces, .merge, .favourite, .hide, .forget, .unname, .select, .selectRange, .nextUnnamed:
      return isOnOthersTile ? [.explain("Others is several people; \(context.key(.open)) lists them one by one")] : nil
    case .showSuppressed: return [.push(SuppressedPage())]
    case .selectAll where order.people.isEmpty: return nil
    case .selectAll where order.people.allSatisfy(grid.selection.contains): grid.selection = Selection()
    case .selectAll: grid.selection.add(order.people)
    default: return nil
    }
    return []
  }

  mutating func cursorMoved() {
    guard current != nil || isOnOthersTile else { return }
    isFrozen = true
    loadMoreIfNeeded()
    extendRange()
  }

  private mutating func extendRange() {
    guard let range, let start = order.people.firstIndex(where: { $0.id == range.start }) else { return }
    let end = min(grid.cursor, order.people.count - 1)
    grid.selection = range.earlier
    grid.selection.add(stride(from: start, through: end, by: start <= end ? 1 : -1).map { order.people[$0] })
  }

  mutating func perform(_ action: Action, on person: Person, _ context: Context) -> [Intent]? {
    isFrozen = true
    switch action {
    case .open: return [.push(PersonPage(person: person))]
    case .name: return [.show(NameDialog.naming(person.id, seenAs: person.cover, now: person.name))]
    case .moreFaces: return [.push(SheetPage(about: .more(person.id)))]
    case .selectRange:
      range = range == nil ? (person.id, grid.selection) : nil
      extendRange()
      return []
    case .nextUnnamed:
      guard let next = order.people[(grid.cursor + 1)...].firstIndex(where: { $0.name == nil }) else {
        return [.explain("Everyone after this person has a name")]
      }
      grid.put(at: next, layout(context))
      cursorMoved()
      return []
    case .merge: return merge(with: person)
    case .hide: return [.correct(.setHidden(takeChosenPeople().map(\.id), !listsHidden))]
    case .unname: return [.correct(.unname(takeChosenPeople().map(\.id)))]
    case .favourite:
      let people = takeChosenPeople()
      return [.correct(.setFavourite(people.map(\.id), !people.allSatisfy(\.isFavourite)))]
    case .forget:
      let forget = ChoiceDialog.Choice(key: "y", label: "forget", intents: [.correct(.forget(person: person.id))])
      return [
        .show(ChoiceDialog(title: "Forget \(person.title)?", paragraphs: Correction.forgetWarning, choices: [forget]))
      ]
    default: return nil
    }
  }

  /// Takes the chosen people in their current state, which may have changed since they were selected.
  private mutating func takeChosenPeople() -> [Person] {
    range = nil
    let chosen = takeChosen()
    return order.latest(of: chosen)
  }

  /// Merges the selected people. If only one is selected, it is merged with the person under the cursor.
  private mutating func merge(with person: Person) -> [Intent] {
    var people = takeChosenPeople()
    if people.count == 1 && people[0].id != person.id { people.append(person) }
    guard people.count > 1 else { return [.show(NameDialog.merging(person.id))] }
    let merge = Intent.correct(.merge(people.map(\.id)))
    let names = people.compactMap(\.name).unique
    guard names.count > 1 else { return [merge] }
    let text = "\(names.joined(separator: " and ")) become one person, called \(names[0])."
    return [
      .show(
        ChoiceDialog(
          title: "Merge people with different names?", paragraphs: [text],
          choices: [.init(key: "y", label: "merge", intents: [merge])],
          faces: people.map { ($0.cover, $0.name ?? "no name") }))
    ]
  }

  func hints(_ context: Context) -> [Action] {
    if !grid.selection.isEmpty { return [.merge, .hide, .select, .selectRange, .selectAll] }
    if isOnOthersTile { return [.open, .search, .undo] }
    guard current != nil else {
      return circle != .main ? [.undo] : context.analysis == .notAgreed ? [.analyze, .photos] : [.rescan]
    }
    switch circle {
    case .main, .these:
      return [.name, .open, .moreFaces, .review, .merge, .search, .undo, .select, .nextUnnamed, .favourite, .hide]
    case .others: return [.open, .name, .merge, .hide, .select, .selectRange, .selectAll, .undo]
    case .hidden: return [.hide, .open, .select, .selectAll]
    }
  }

  func status(_ context: Context) -> String {
    guard let headcount, total > 0 || hasOthersTile else { return "" }
    let position = current == nil ? "" : "\((grid.cursor + 1).grouped) of "
    let parts = [
      position + (circle == .others ? total.counted("other") : total.counted("person", "people")),
      circle == .main && headcount.others > 0 ? headcount.others.counted("other") : nil,
      circle == .main && headcount.hidden > 0
        ? "\(headcount.hidden.grouped) hidden (\(context.key(.showHidden, in: scope)))" : nil, "groups are guesses",
    ]
    return (range == nil ? "" : "Range: ") + grid.selection.note + parts.compactMap { $0 }.joined(separator: " · ")
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    guard let headcount else { return }
    guard layout(context).count > 0 else {
      drawEmpty(headcount, on: &canvas, context)
      return
    }
    grid.draw(on: &canvas, layout(context)) { index in
      guard index == order.people.count else { return tile(at: index) }
      let captions = [Span("Others", .title), Span(headcount.others.counted("group"), .muted)]
      return Tile(picture: .crowd(crowd), captions: captions)
    }
  }

  private func drawEmpty(_ headcount: PeopleList.Headcount, on canvas: inout Canvas, _ context: Context) {
    switch circle {
    case .hidden:
      canvas.message(
        "Nobody is hidden", "On the People screen, \(context.key(.hide, in: scope)) hides a person.", in: context.body)
    case .others:
      canvas.message(
        "There are no others", "Whoever is seen once, in the background or in one crowd is listed here.",
        in: context.body)
    case .these: canvas.message("No new people are left", "They were merged or hidden.", in: context.body)
    case .main where headcount.hidden > 0:
      canvas.message(
        "Everyone is hidden", "Type \(context.key(.showHidden, in: scope)) to list them.", in: context.body)
    case .main:
      canvas.emptyLibrary(
        "people", source: "Whoever is in your photos and videos more than once appears here.", needsAnalysis: true,
        context)
    }
  }

  func tile(for person: Person) -> Tile {
    let name = person.name.map { Span($0, .title) } ?? Span("Add a name", .muted)
    return Tile(
      picture: .face(person.cover), captions: [name, Span(person.counts, .muted)], badge: person.isFavourite ? "★" : nil
    )
  }
}
