import Basics
import Model
import Screen

/// A question with a key for each answer. Esc and `n` leave it unanswered.
struct ChoiceDialog: Dialog {
  struct Choice {
    let key: String
    let label: String
    let intents: [Intent]
  }

  let title: String
  let paragraphs: [String]
  let choices: [Choice]
  /// The faces of the people whom the question is about, each with a caption.
  var faces: [(id: FaceID, caption: String)] = []

  func handle(_ input: Input, _ context: Context) -> [Intent]? {
    choices.first { $0.key == input.keyName?.lowercased() }?.intents
      ?? (["esc", "n", "q"].contains(input.keyName) ? [] : nil)
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let hints = choices.map { Hint($0.key, $0.label) } + [Hint("esc", "cancel")]
    let width = min(context.size.width - 8, 62)
    let lines = paragraphs.flatMap { $0.wrapped(to: width) + [""] }
    // The faces need two more rows, for their captions and a blank line.
    let faceRows = faces.isEmpty ? 0 : min(context.tileHeight + 2, context.body.height - lines.count - 3)
    let whole = canvas.panel(
      title, size: Size(width: width, height: max(0, faceRows) + lines.count + 1), in: context.body)
    drawFaces(in: whole.dropping(bottom: lines.count + 2), on: &canvas, context)
    let inside = whole.dropping(top: max(0, faceRows))
    for (row, line) in lines.enumerated() { canvas.write(line, .text, in: inside.row(row)) }
    canvas.write(hints.flatMap { [Span($0.key, .key), Span(" \($0.label)   ", .muted)] }, in: inside.row(lines.count))
    canvas.footer(hints)
  }

  private func drawFaces(in area: Rect, on canvas: inout Canvas, _ context: Context) {
    let shown = faces.prefix(5)
    guard area.height > 1, !shown.isEmpty else { return }
    let width = area.width / shown.count
    for (column, face) in shown.enumerated() {
      let cell = Rect(x: area.x + column * width, y: area.y, width: width, height: area.height).inset(x: 1)
      canvas.place(Placement(.face(face.id), in: context.fit(PixelSize(side: 1), in: cell.dropping(bottom: 1))))
      canvas.write(face.caption, .muted, in: cell.row(cell.height - 1), .centre)
    }
  }
}
