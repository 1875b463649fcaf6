import Library
import Model

/// Lists the detections that the user has rejected as not being faces, so that they can be restored.
struct SuppressedPage: GridPage {
  let scope = KeyScope.suppressed
  private var faces: Window<Face>?
  var grid = Grid<Face>()

  func layout(_ context: Context) -> GridLayout {
    GridLayout(
      [GridSection(title: "Not faces", count: faces?.total ?? 0)], in: context.body, context
    )
  }

  func requests(_ context: Context) -> [any Request] {
    [FacesRequest(list: .suppressed, range: grid.wantedRange(layout(context)))]
  }

  mutating func receive(_ answer: Answer, _ context: Context) -> [Intent] {
    if let (_, window) = answer.to(FacesRequest.self) { faces = window }
    grid.follow(to: nil, layout(context))
    return []
  }

  func element(at index: Int) -> Face? { faces?[index] }
  func tile(for face: Face) -> Tile { Tile(picture: .face(face.id)) }

  mutating func perform(_ action: Action, on face: Face, _ context: Context) -> [Intent]? {
    action == .restore ? [.correct(.restore(faces: takeChosen().map(\.id)))] : nil
  }

  func hints(_ context: Context) -> [Action] { faces?.total ?? 0 > 0 ? [.restore, .select] : [] }
  func status(_ context: Context) -> String {
    grid.selection.note + (current.map { context.pathLine($0.item) } ?? "")
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    if faces?.total == 0 {
      canvas.message(
        "Nothing is set aside as not a face",
        "On a person's page, \(context.key(.notAFace, in: .person)) sets one aside.",
        in: context.body)
    }
    drawGrid(on: &canvas, context)
  }
}
