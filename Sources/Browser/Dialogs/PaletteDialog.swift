import Basics
import Screen

/// Finds any action by a few letters, shows its key, and runs it. The actions of the current screen come first.
struct PaletteDialog: Dialog {
  private struct Entry {
    let binding: Binding
    let isHere: Bool
  }

  private static let mostRows = 12

  private let entries: [Entry]
  private var matches: [Entry]
  private var field = TextField()
  private var cursor = 0

  init(on scope: KeyScope, _ context: Context) {
    let here = context.keymap.bindings(on: scope).filter { $0.action != .palette }
    var seen = Set(here.map(\.help))
    let elsewhere = context.keymap.bindings.filter {
      !scope.chain.contains($0.scope) && $0.scope.home != nil && seen.insert($0.help).inserted
    }
    entries = here.map { Entry(binding: $0, isHere: true) } + elsewhere.map { Entry(binding: $0, isHere: false) }
    matches = entries
  }

  mutating func handle(_ input: Input, _ context: Context) -> [Intent]? {
    var key = input.keyName
    if case .mouse(let mouse) = input {
      key = [.wheelUp: "up", .wheelDown: "down"][mouse.kind]
      let list = layout(context).list
      guard key != nil || mouse.kind == .click else { return nil }
      if key == nil {
        guard list.contains(mouse.position) else { return layout(context).box.contains(mouse.position) ? nil : [] }
        return matches[safe: firstShown(in: list) + mouse.position.y - list.y].map { [.run($0.binding)] }
      }
    }
    let page = layout(context).list.height
    let steps = [
      "up": -1, "ctrl-p": -1, "shift-tab": -1, "down": 1, "ctrl-n": 1, "tab": 1, "pgup": -page, "pgdn": page,
    ]
    if key == "esc" { return [] }
    if key == "enter" { return matches[safe: cursor].map { [.run($0.binding)] } }
    if let step = key.flatMap({ steps[$0] }) {
      cursor = (cursor + step).clamped(to: 0...max(0, matches.count - 1))
      return nil
    }
    field.handle(input)
    let typed = field.text.folded.trimmed
    let ranked = entries.enumerated().compactMap { index, entry in
      Self.rank(of: entry, for: typed).map { (entry: entry, order: $0 * entries.count + index) }
    }
    (matches, cursor) = (ranked.sorted(on: \.order).map(\.entry), 0)
    return nil
  }

  /// Returns how well an entry matches, where lower is better, or nil if it does not.
  private static func rank(of entry: Entry, for typed: String) -> Int? {
    let binding = entry.binding
    let name = binding.action.rawValue
    func startsWords(of text: String) -> Bool {
      let words = text.folded.split { !$0.isLetter && !$0.isNumber }
      return typed.split { $0 == " " || $0 == "-" }.allSatisfy { start in words.contains { $0.hasPrefix(start) } }
    }
    // An action of another screen loses to one of this screen that matches nearly as well.
    let handicap = entry.isHere ? 0 : 3
    if typed.isEmpty { return 0 }
    if typed == binding.label || typed == name { return handicap }
    if binding.label.hasPrefix(typed) { return 1 + handicap }
    if startsWords(of: "\(binding.help) \(binding.label) \(name) \(binding.action.synonyms)") { return 2 + handicap }
    if startsWords(of: "\(binding.help) \(binding.errand) \(binding.scope.title)") { return 6 + handicap }
    // Letters may be left out of a name, but not of a whole sentence, which would match nearly anything.
    var rest = name[...]
    for letter in typed {
      guard name.first == typed.first, let index = rest.firstIndex(of: letter) else { return nil }
      rest = rest[index...].dropFirst()
    }
    return 10 + handicap
  }

  /// The box keeps its size while the list shrinks, so that the pictures around it stay as they are.
  private func layout(_ context: Context) -> (box: Rect, field: Rect, list: Rect) {
    let box = context.body.centred(Size(width: 68, height: Self.mostRows + 4))
    let inside = box.inset(x: 2, y: 1)
    return (box, inside.row(0), inside.dropping(top: 2))
  }

  private func firstShown(in list: Rect) -> Int { cursor / max(1, list.height) * list.height }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let (box, line, list) = layout(context)
    canvas.panel("Find an action", at: box)
    field.draw(in: line.dropping(left: canvas.write(context.key(.palette) + " ", .key, in: line)), on: &canvas)
    let first = firstShown(in: list)
    for (row, entry) in matches.dropFirst(first).prefix(list.height).enumerated() {
      let isCurrent = first + row == cursor
      let key = entry.binding.keys.first?.shownName ?? ""
      let screen = entry.isHere ? "" : entry.binding.scope.title + "  "
      let used = canvas.write(
        [Span(screen, .muted), Span("".padded(to: 7 - key.columns) + key, .key)], in: list.row(row), .right)
      canvas.write(
        (isCurrent ? "▸ " : "  ") + entry.binding.help, isCurrent ? .selected : .text,
        in: list.row(row).dropping(right: used + 1))
    }
    if matches.isEmpty { canvas.write("  No action has those letters", .muted, in: list.row(0)) }
    canvas.footer([Hint("enter", "run"), Hint("↑↓", "choose"), Hint("esc", "cancel")])
  }
}
