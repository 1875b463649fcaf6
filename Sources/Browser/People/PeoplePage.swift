import Basics
import Model
import Screen

struct PeoplePage: GridPage {
  private static let firstLimit = 400

  let scope = KeyScope.people
  private let listsHidden: Bool
  var grid = Grid<Person>()
  private var order = PeopleOrder()
  private var counts: (total: Int, hidden: Int)?
  private var limit = firstLimit
  /// Until the user does something, the order follows the scan.
  private var isFrozen = false
  private var wantsLast = false

  init(listsHidden: Bool = false) { self.listsHidden = listsHidden }

  func element(at index: Int) -> Person? { order.people[safe: index] }

  func layout(_ context: Context) -> GridLayout {
    let sections = [
      GridSection(title: listsHidden ? "Hidden" : nil, count: order.frequentCount),
      GridSection(
        title: listsHidden ? "Hidden, seen once" : "Seen once", count: order.people.count - order.frequentCount),
    ]
    return GridLayout(sections, in: context.body, captionLines: 2, context)
  }

  func requests(_ context: Context) -> [any Request] { [PeopleRequest(isHidden: listsHidden, limit: limit)] }

  mutating func receive(_ answer: Answer, _ context: Context) -> [Intent] {
    guard let (_, list) = answer.to(PeopleRequest.self) else { return [] }
    let held = isFrozen || grid.cursor > 0 ? current?.id : nil
    // Newcomers can push the people in view past the end of what is loaded. Then more is loaded before anything moves.
    let cutoff = list.people.count < list.total ? list.people.last : nil
    if let cutoff, let current, held != nil, !list.people.contains(where: { $0.id == held }),
      current.faces <= cutoff.faces, current.name == nil
    {
      limit *= 2
      return []
    }
    if isFrozen { order.merge(list.people, holding: held) } else { order = PeopleOrder(list.people) }
    counts = (list.total, list.hiddenCount)
    grid.follow(to: wantsLast ? order.people.count - 1 : order.people.firstIndex { $0.id == held }, layout(context))
    wantsLast = false
    loadMoreIfNeeded()
    return []
  }

  private mutating func loadMoreIfNeeded() {
    if limit < counts?.total ?? 0 && grid.cursor + 200 > limit { limit *= 2 }
  }

  mutating func reenter() { isFrozen = false }

  mutating func anticipate(name: String, of person: PersonID) { order.rename(person, to: name) }

  func bookmarkPlace(_ context: Context) -> Bookmark.Place? {
    listsHidden ? nil : .init(scope: scope, index: grid.cursor, person: current?.id)
  }

  mutating func go(to place: Bookmark.Place, _ context: Context) -> Bool {
    if let index = order.people.firstIndex(where: { $0.id == place.person }) {
      grid.put(at: index, layout(context))
    } else if limit <= min(place.index, counts?.total ?? 0) {
      limit = place.index.clamped(to: 0...(counts?.total ?? 0)) + Self.firstLimit
      return false
    }
    return true
  }

  mutating func performOnPage(_ action: Action, _ context: Context) -> [Intent]? {
    switch action {
    case .showHidden: [listsHidden ? .pop : .push(PeoplePage(listsHidden: true))]
    case .showSuppressed: [.push(SuppressedPage())]
    default: nil
    }
  }

  mutating func cursorMoved(by action: Action?) {
    guard current != nil else { return }
    isFrozen = true
    wantsLast = action == .last && limit < counts?.total ?? 0
    if wantsLast { limit = (counts?.total ?? 0) + Self.firstLimit } else { loadMoreIfNeeded() }
  }

  mutating func perform(_ action: Action, on person: Person, _ context: Context) -> [Intent]? {
    isFrozen = true
    switch action {
    case .open: return [.push(PersonPage(person: person))]
    case .name: return [.show(NameDialog.naming(person.id, now: person.name))]
    case .nextUnnamed:
      grid.put(at: order.people[(grid.cursor + 1)...].firstIndex { $0.name == nil } ?? grid.cursor, layout(context))
      loadMoreIfNeeded()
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

  /// As they are now, which may differ from when they were selected.
  private mutating func takeChosenPeople() -> [Person] {
    takeChosen().compactMap { chosen in order.people.first { $0.id == chosen.id } }
  }

  /// One selected group merges with the one under the cursor.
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
          choices: [.init(key: "y", label: "merge", intents: [merge])]))
    ]
  }

  func hints(_ context: Context) -> [Action] {
    guard current != nil else {
      return listsHidden ? [] : context.analysis == .notAgreed ? [.analyze, .photos] : [.rescan]
    }
    return listsHidden
      ? [.hide, .open, .select] : [.open, .name, .merge, .search, .undo, .select, .nextUnnamed, .favourite, .hide]
  }

  func status(_ context: Context) -> String {
    guard let counts, counts.total > 0 else { return "" }
    let hidden = counts.hidden > 0 && !listsHidden ? " · \(counts.hidden.grouped) hidden" : ""
    return grid.selection.note
      + "\((grid.cursor + 1).grouped) of \(counts.total.counted("person", "people"))\(hidden) · groups are guesses"
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    guard let counts else { return }
    if order.people.isEmpty && listsHidden {
      canvas.message(
        "Nobody is hidden", "On the People screen, \(context.key(.hide, in: scope)) hides a person.", in: context.body)
    } else if order.people.isEmpty && counts.hidden > 0 {
      canvas.message(
        "Everyone is hidden", "Press \(context.key(.showHidden, in: scope)) to list them.", in: context.body)
    } else if order.people.isEmpty {
      canvas.emptyLibrary("people", needsAnalysis: true, context)
    }
    drawGrid(on: &canvas, context)
  }

  func tile(for person: Person) -> Tile {
    let name = person.name.map { Span($0, .title) } ?? Span("Add a name", .muted)
    return Tile(
      picture: .face(person.cover), captions: [name, Span(person.counts, .muted)], badge: person.isFavourite ? "★" : nil
    )
  }
}
