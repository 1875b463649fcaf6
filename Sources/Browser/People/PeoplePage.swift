import Basics
import Model
import Screen

struct PeoplePage: Page {
  let scope = KeyScope.people
  private var grid = Grid()
  private var order = PeopleOrder()
  private var total: Int?
  private var limit = 400
  /// Until the user does something, the order follows the scan.
  private var isFrozen = false
  private var wantsLast = false

  private var current: Person? { order.people[safe: grid.cursor] }

  private func layout(_ context: Context) -> GridLayout {
    let sections = [
      GridSection(count: order.frequentCount),
      GridSection(title: "Seen once", count: order.people.count - order.frequentCount),
    ]
    return GridLayout(sections, in: context.body, captionLines: 2, context)
  }

  func requests(_ context: Context) -> [Request] { [.people(hidden: false, limit: limit)] }

  mutating func receive(_ reply: Reply, to request: Request, _ context: Context) -> [Intent] {
    guard case .people(let page) = reply else { return [] }
    let held = isFrozen || grid.cursor > 0 ? current?.id : nil
    if isFrozen { order.merge(page.people, holding: held) } else { order = PeopleOrder(page.people) }
    total = page.total
    grid.follow(to: wantsLast ? order.people.count - 1 : order.people.firstIndex { $0.id == held }, layout(context))
    wantsLast = false
    // Newcomers must not push someone in view off the end of what is loaded.
    if page.total > limit && grid.cursor + 200 > limit { limit *= 2 }
    return []
  }

  mutating func reenter() { isFrozen = false }

  mutating func perform(_ action: Action, _ context: Context) -> [Intent]? {
    guard let person = current else { return nil }
    isFrozen = true
    if grid.move(action, layout(context)) {
      wantsLast = action == .last && order.people.count < total ?? 0
      if wantsLast { limit = (total ?? 0) + 400 } else if grid.cursor + 200 > limit { limit *= 2 }
      return []
    }
    switch action {
    case .open: return [.push(PersonPage(person: person))]
    case .name: return [.show(NameDialog(person: person))]
    default: return nil
    }
  }

  mutating func point(_ mouse: Mouse, at spot: Int, in rect: Rect, _ context: Context) -> [Intent] {
    isFrozen = true
    return grid.point(mouse, at: spot, layout(context)) ? perform(.open, context) ?? [] : []
  }

  func hints(_ context: Context) -> [Action] {
    current != nil ? [.open, .name] : context.analysis == .agreed ? [.rescan] : [.analyze]
  }

  func status(_ context: Context) -> String {
    guard let total, total > 0 else { return "" }
    return "\((grid.cursor + 1).grouped) of \(total.counted("person", "people")) · groups are guesses"
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    if order.people.isEmpty {
      if total != nil { canvas.emptyLibrary("people", needsAnalysis: true, context) }
      return
    }
    grid.draw(on: &canvas, layout(context)) { index in
      let person = order.people[index]
      return Tile(
        picture: .face(person.cover),
        captions: [person.name.map { Span($0, .title) } ?? Span("Add a name", .muted), Span(person.counts, .muted)])
    }
  }
}
