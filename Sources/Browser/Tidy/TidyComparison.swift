import Basics
import Model
import Screen

/// Draws a file beside the copy that would stay, and says what only each of them has.
struct TidyComparison {
  private static let captionLines = 5

  let entry: TidyEntry

  func draw(on canvas: inout Canvas, in area: Rect, _ context: Context) {
    guard let keeper = entry.keeper else {
      draw(entry.file, titled: "would go", note: "", in: area, on: &canvas, context)
      return
    }
    let sides = [(entry.file, keeper, "would go"), (keeper, entry.file, "stays")]
    for (column, (file, other, title)) in sides.enumerated() {
      let pane = Rect(x: area.x + column * (area.width / 2), y: area.y, width: area.width / 2, height: area.height)
      let advantages = file.advantages(over: other)
      let note =
        advantages.isEmpty ? "Nothing that the other lacks" : "Only here: " + advantages.joined(separator: ", ")
      draw(file, titled: title, note: note, in: pane, on: &canvas, context)
    }
  }

  private func draw(
    _ file: TidyFile, titled title: String, note: String, in pane: Rect, on canvas: inout Canvas, _ context: Context
  ) {
    let item = file.item
    let box = pane.dropping(bottom: Self.captionLines)
    canvas.border(box, .border)
    if box.height >= 2 { canvas.write(" \(title) ", .highlight, in: box.row(0).inset(x: 1)) }
    if box.height > 2 { canvas.place(context.placement(of: item, in: box.inset(x: 1, y: 1))) }

    let captions = pane.dropping(top: box.height).inset(x: 1)
    let companions =
      file.companions.isEmpty ? nil : "with " + file.companions.map(\.fileExtension).joined(separator: ", ")
    let facts = [
      "\(item.size.width)×\(item.size.height)", item.fileSize.asByteSize, companions, item.isOffline ? "offline" : nil,
    ]
    canvas.write(
      context.shortened(item.path).truncated(to: captions.width, keepingEnd: true), .title, in: captions.row(0))
    canvas.write(facts.compactMap { $0 }.joined(separator: " · "), .muted, in: captions.row(1))
    let lines = note.wrapped(to: max(1, captions.width))
    for (row, line) in (lines.prefix(2) + [lines.dropFirst(2).joined(separator: " ")]).enumerated() {
      canvas.write(line, .text, in: captions.row(2 + row))
    }
  }
}

extension ChoiceDialog {
  private static let mostFilesNamed = 4

  init(trashing entries: [TidyEntry], by order: TrashOrder, _ context: Context) {
    let paths = entries.flatMap { [$0.file.item.path] + $0.file.companions }.unique
    let rest = paths.count - Self.mostFilesNamed
    let names = (paths.prefix(Self.mostFilesNamed).map(\.name.description) + (rest > 0 ? ["\(rest.grouped) more"] : []))
      .listed
    var paragraphs = ["\(entries.amount): \(names)."]
    if entries.count == 1, let keeper = entries[0].keeper {
      paragraphs.append("\(context.shortened(keeper.item.path)) stays, and takes over its stars, albums and names.")
      let losses = entries[0].file.losses(beside: keeper)
      if !losses.isEmpty { paragraphs.append("It lacks \(losses.listed).") }
    } else if case let count = entries.count(where: { $0.keeper == nil }), count > 0 {
      paragraphs.append("No other copy stays of \(entries.count == 1 ? "it" : "\(count.grouped) of them").")
    }
    if case let count = entries.count(where: { entry in entry.keeper.map(entry.file.losses)?.isEmpty == false }),
      entries.count > 1, count > 0
    {
      paragraphs.append("For \(count.grouped) of them, the copy that stays lacks something.")
    }
    paragraphs.append(
      "Undo, with \(context.key(.undo)), brings it all back until you empty the trash. "
        + "Only that frees the space: use a file manager, or “gio trash --empty”.")
    self.init(
      title: "Move to the trash?", paragraphs: paragraphs,
      choices: [Choice(key: "y", label: "move", intents: [.effect(.trash(order))])])
  }
}
