import Basics
import Library
import Model
import Screen

/// Asks for the name of one face, and meanwhile shows every face that will get that name.
struct NamingPage: GridPage, TypingPage {
  /// The key that switches between one face and its group. The text field has no use for it, and every terminal can
  /// send it.
  private static let switchKey = "ctrl-o"

  let scope = KeyScope.everywhere
  var grid = Grid<Face>()
  private let face: Face
  private let person: PersonID
  private var group: Window<Face>
  private var isOnlyThisFace = false
  private var dialog: NameDialog

  init(face: Face, of person: PersonID) {
    self.face = face
    self.person = person
    group = Window(total: face.groupSize)
    dialog = NameDialog.naming(person, seenAs: face.id, now: nil)
  }

  /// Asks who a face is. A face without a name gives the name to its whole group, which is shown first if it has more
  /// faces than the `seenCount` that the user has before them. A face with a name was mistaken for someone else, and
  /// moves alone.
  static func naming(_ face: Face, knowing seenCount: Int) -> Intent {
    guard face.name == nil, let person = face.person else {
      return .show(NameDialog.moving([face.id], prompt: "This face is:"))
    }
    return face.groupSize > seenCount
      ? .push(NamingPage(face: face, of: person)) : .show(NameDialog.naming(person, seenAs: face.id, now: nil))
  }

  func layout(_ context: Context) -> GridLayout {
    GridLayout(
      [GridSection(count: isOnlyThisFace ? 1 : group.total)], in: context.body.dropping(top: 2), shrinksToFit: true,
      context)
  }

  func requests(_ context: Context) -> [any Request] {
    [FacesRequest(list: .newestFirst(person: person), range: grid.wantedRange(layout(context)))]
  }

  mutating func receive(_ answer: Answer, _ context: Context) -> [Intent] {
    if let (_, window) = answer.to(FacesRequest.self) { group = window }
    return []
  }

  func element(at index: Int) -> Face? { isOnlyThisFace ? face : group[index] }

  func tile(for shown: Face) -> Tile { Tile(picture: .face(shown.id), badge: shown.id == face.id ? "this" : nil) }

  mutating func type(_ input: Input, _ context: Context) -> [Intent]? {
    if case .mouse = input { return nil }
    if ["pgup", "pgdn"].contains(input.keyName) { return nil }
    guard input.keyName == Self.switchKey else { return dialog.handle(input, context).map { [.pop] + $0 } ?? [] }
    isOnlyThisFace.toggle()
    dialog = dialog.replaced(
      by: isOnlyThisFace ? .moving([face.id], prompt: "Name:") : .naming(person, seenAs: face.id, now: nil))
    grid.rewind()
    return []
  }

  func hints(_ context: Context) -> [Action] { [] }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let head = context.body.inset(x: 2)
    let title = isOnlyThisFace ? "Only this face gets the name" : "These \(group.total.grouped) faces get the name"
    canvas.write(title, .title, in: head.row(0))
    let other = isOnlyThisFace ? "the whole group of \(group.total.grouped)" : "only this face"
    let paging = layout(context).fitsWhole ? [] : [Span("   pgdn", .key), Span(" more", .muted)]
    canvas.write([Span(Self.switchKey, .key), Span(" " + other, .muted)] + paging, in: head.row(1))
    drawGrid(on: &canvas, context)
  }

  func drawField(on canvas: inout Canvas, _ context: Context) { dialog.draw(on: &canvas, context) }
}
