import Model
import Screen

/// What the user marked as not a face, to bring it back from.
struct SuppressedPage: Page {
  let scope = KeyScope.suppressed
  private var faces: Window<Face>?
  private var grid = Grid()
  private var selection = Selection<Face>()

  private func layout(_ context: Context) -> GridLayout {
    GridLayout(
      [GridSection(title: "Marked as not a face", count: faces?.total ?? 0)], in: context.body, captionLines: 0, context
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

  mutating func perform(_ action: Action, _ context: Context) -> [Intent]? {
    if grid.move(action, layout(context)) { return [] }
    guard let face = faces?[grid.cursor] else { return nil }
    switch action {
    case .select:
      selection.toggle(face)
      return perform(.right, context)
    case .restore: return [.correct(.restore(faces: selection.take(or: face).map(\.id)))]
    default: return nil
    }
  }

  mutating func point(_ mouse: Mouse, at spot: Int, in rect: Rect, _ context: Context) -> [Intent] {
    _ = grid.point(mouse, at: spot, layout(context))
    return []
  }

  func hints(_ context: Context) -> [Action] { faces?.total ?? 0 > 0 ? [.restore, .select] : [] }
  func status(_ context: Context) -> String {
    selection.note + (faces?[grid.cursor].map { context.pathLine($0.item) } ?? "")
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    if faces?.total == 0 {
      canvas.message(
        "Nothing is marked as not a face", "On a person's page, \(context.key(.notAFace, in: .person)) marks one.",
        in: context.body)
    }
    grid.draw(on: &canvas, layout(context)) {
      faces?[$0].map { Tile(picture: .face($0.id), isSelected: selection.contains($0)) }
    }
  }
}
