import Model
import Screen

/// Says what a scan has brought from other programs. It comes unasked, so it keeps no key that was meant for the page.
struct ArrivalDialog: Dialog {
  private static let undatedKey = "enter"

  let report: ArrivalReport

  func passesOn(_ input: Input, _ context: Context) -> Bool { handle(input) == nil }

  func handle(_ input: Input, _ context: Context) -> [Intent]? { handle(input) }

  private func handle(_ input: Input) -> [Intent]? {
    input.keyName == "esc"
      ? []
      : input.keyName == Self.undatedKey && report.undated > 0
        ? [.open(PhotosPage(within: .undated), on: .photos)] : nil
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let hints = (report.undated > 0 ? [Hint(Self.undatedKey, "show the undated")] : []) + [Hint("esc", "close")]
    let width = min(context.size.width - 8, 68)
    let closing = [report.undatedNote.map { $0 + "." }, "The Data screen (\(context.key(.data))) keeps this report."]
    let paragraphs = report.arrivals.map { [$0.brought, $0.missed] } + [closing]
    let all = paragraphs.flatMap { $0.compactMap { $0 }.joined(separator: " ").wrapped(to: width) + [""] }
    // In a small window, the end of the reports gives way to the closing lines.
    let room = max(0, context.body.height - 3)
    let lines = all.count <= room ? all : all.prefix(max(0, room - 4)) + ["…"] + all.suffix(3)
    // It stands at the bottom, as the news does, so that the top of the page stays in view.
    let area = context.body.dropping(top: max(0, context.body.height - lines.count - 3))
    let inside = canvas.panel("Brought over", size: Size(width: width, height: lines.count + 1), in: area)
    for (row, line) in lines.enumerated() { canvas.write(line, .text, in: inside.row(row)) }
    canvas.write(hints.flatMap { [Span($0.key, .key), Span(" \($0.label)   ", .muted)] }, in: inside.row(lines.count))
    canvas.footer(hints)
  }
}
