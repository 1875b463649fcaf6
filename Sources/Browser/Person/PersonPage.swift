import Basics
import Model
import Screen

struct PersonPage: Page {
  let scope = KeyScope.person
  private var person: Person
  private var faces: Window<Face>
  private var grid = Grid()

  init(person: Person) { (self.person, faces) = (person, Window(total: person.faces)) }

  private func layout(_ context: Context) -> GridLayout {
    GridLayout([GridSection(count: faces.total)], in: context.body.dropping(top: 2), captionLines: 1, context)
  }

  func requests(_ context: Context) -> [Request] {
    [.person(person.id), .faces(of: person.id, grid.wantedRange(layout(context)))]
  }

  mutating func receive(_ reply: Reply, to request: Request, _ context: Context) -> [Intent] {
    switch reply {
    case .person(let latest?): person = latest
    case .person(nil): return [.pop]
    case .faces(let window):
      let held = faces[grid.cursor]?.id
      faces = window
      grid.follow(to: faces.index { $0.id == held }, layout(context))
    default: break
    }
    return []
  }

  mutating func perform(_ action: Action, _ context: Context) -> [Intent]? {
    if grid.move(action, layout(context)) { return [] }
    switch action {
    case .open:
      guard let face = faces[grid.cursor] else { return [] }
      return [.push(face.span.map { VideoPage(item: face.item, at: $0.lowerBound) } ?? PhotoPage(face: face))]
    case .name: return [.show(NameDialog(person: person))]
    default: return nil
    }
  }

  mutating func point(_ mouse: Mouse, at spot: Int, in rect: Rect, _ context: Context) -> [Intent] {
    grid.point(mouse, at: spot, layout(context)) ? perform(.open, context) ?? [] : []
  }

  func hints(_ context: Context) -> [Action] { [.open, .name] }

  func status(_ context: Context) -> String {
    faces[grid.cursor].map { context.shortened($0.item.path).truncated(to: context.size.width - 2, keepingEnd: true) }
      ?? ""
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    canvas.write(
      [Span(person.name ?? "No name yet", .title), Span("   " + person.counts, .muted)],
      in: context.body.row(1).inset(x: 2))
    grid.draw(on: &canvas, layout(context)) { index in
      faces[index].map {
        Tile(
          picture: .face($0.id), captions: [Span($0.item.taken?.date ?? "", .muted)],
          badge: $0.span.map { "▶ " + $0.lowerBound.asClock })
      }
    }
  }
}
