import Basics
import Model
import Screen

/// Says why analysis cannot run, and what to do.
struct ObstacleDialog: Dialog {
  let obstacle: Obstacle

  func handle(_ input: Input, _ context: Context) -> [Intent]? {
    switch input.keyName {
    case "r", "enter": [.effect(.start)]
    case "b" where obstacle.offersBackup: [.effect(.restoreBackup)]
    case "esc": []
    case "q": [.effect(.quit)]
    default: nil
    }
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let width = min(context.size.width - 4, 76)
    let lines =
      [[Span("Analysis cannot run", .error)], []]
      + hangingLines(Span("Problem", .key), obstacle.problem.sentenceCased + ".", indent: 12, width: width) + [[]]
      + hangingLines(Span("What to do", .key), obstacle.remedy, indent: 12, width: width)
    canvas.clear(Rect(context.size))
    TextScroller().draw(lines, in: context.body.centred(Size(width: width, height: lines.count)), on: &canvas)
    canvas.footer(
      (obstacle.offersBackup ? [Hint("b", "restore the backup")] : []) + [
        Hint("r", "retry"), Hint("esc", "continue without"), Hint("q", "quit"),
      ])
  }
}
