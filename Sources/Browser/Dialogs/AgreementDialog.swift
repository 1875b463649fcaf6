import Basics
import Model
import Screen

/// Asks the user to agree to the analysis. It comes before the first analysis, and again after a wipe.
struct AgreementDialog: Dialog {
  private var scroller = TextScroller()

  mutating func handle(_ input: Input, _ context: Context) -> [Intent]? {
    switch input.keyName {
    case "y", "Y": return [.setAnalysis(.agreed), .effect(.agree)]
    case "n", "N", "esc": return [.effect(.scan)]
    case "q": return [.effect(.quit)]
    default:
      _ = scroller.scroll(input, lines: lines(context).count, height: context.body.height, context)
      return nil
    }
  }

  private func width(_ context: Context) -> Int { min(context.size.width - 4, 76) }

  private func lines(_ context: Context) -> [[Span]] {
    let paragraphs = Agreement.paragraphs(dataDirectory: BytePath(context.shortened(context.dataDirectory)))
    return [[Span("May Likeness analyze the faces in your photos?", .title)], []]
      + paragraphs.flatMap { hangingLines(Span($0.title, .key), $0.text, indent: 10, width: width(context)) + [[]] }
      + [[Span("y", .key), Span(" yes, analyze   "), Span("n", .key), Span(" no, only browse")]]
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let lines = lines(context)
    canvas.clear(Rect(context.size))
    scroller.draw(lines, in: context.body.centred(Size(width: width(context), height: lines.count)), on: &canvas)
    canvas.footer([Hint("y", "agree"), Hint("n", "not now"), Hint("q", "quit")])
  }
}
