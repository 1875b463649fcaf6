import Basics
import Library
import Model
import Screen

/// A path being typed. Tab completes the names of folders, and of music if that is wanted.
struct PathField: Sendable {
  var offersMusic = false
  private var field: TextField
  /// Whether the field still holds the suggestion. Typing `/` or `~` then replaces it.
  private var isSuggestion = true
  private var listed: (folder: BytePath, contents: FolderContents)?
  /// The offers and the current one, while the user goes through several.
  private var cycle: (offers: [String], index: Int)?
  /// Whether Tab was pressed before the folder had been listed.
  private var owesCompletion = false

  init(_ suggestion: String) { field = TextField(suggestion) }

  var text: String { field.text }

  /// The text up to and including the last slash, and the name that follows it.
  private var parts: (folder: String, name: String) {
    let start = text.lastIndex(of: "/").map(text.index(after:)) ?? text.startIndex
    return (String(text[..<start]), String(text[start...]))
  }

  private func folder(_ context: Context) -> BytePath { context.expanded(parts.folder.isEmpty ? "." : parts.folder) }
  private func contents(_ context: Context) -> FolderContents? {
    listed?.folder == folder(context) ? listed?.contents : nil
  }

  func requests(_ context: Context) -> [any Request] { [FolderRequest(folder: folder(context))] }

  /// Returns whether the text names an existing zip file, as far as its folder has been listed.
  func namesExistingZip(_ context: Context) -> Bool {
    parts.name.trimmed.lowercased().hasSuffix(".zip") && contents(context)?.files.contains(parts.name.trimmed) == true
  }

  mutating func receive(_ answer: Answer, _ context: Context) {
    guard let (request, contents) = answer.to(FolderRequest.self) else { return }
    listed = (request.folder, contents)
    if owesCompletion { complete(step: 1, context) }
  }

  mutating func handle(_ input: Input, _ context: Context) {
    if let step = ["tab": 1, "shift-tab": -1][input.keyName] {
      complete(step: step, context)
      return
    }
    if case .mouse = input { return }
    if isSuggestion && Self.startsPath(input) { field = TextField() }
    isSuggestion = false
    cycle = nil
    owesCompletion = false
    field.handle(input)
  }

  /// Goes on to the first offer inside the folder that the text names.
  mutating func enterFolder(_ context: Context) {
    cycle = nil
    complete(step: 1, context)
  }

  static func startsPath(_ input: Input) -> Bool {
    ["/", "~"].contains(input.typedText.first)
  }

  /// Returns the names that complete the text. If some also match in letter case, only those are offered.
  private func offers(_ context: Context) -> [String] {
    let (folder, start) = parts
    let music = (contents(context)?.files ?? []).filter {
      offersMusic && FolderContents.musicExtensions.contains(BytePath($0).fileExtension)
    }
    let names = ((contents(context)?.folders ?? []).map { $0 + "/" } + music).filter {
      !$0.hasPrefix(".") || start.hasPrefix(".")
    }
    let exact = names.filter { $0.hasPrefix(start) }
    return (exact.isEmpty ? names.filter { $0.folded.hasPrefix(start.folded) } : exact).map { folder + $0 }
  }

  private mutating func complete(step: Int, _ context: Context) {
    owesCompletion = cycle == nil && contents(context) == nil
    let offers = cycle?.offers ?? offers(context)
    guard !offers.isEmpty else { return }
    let index = ((cycle?.index ?? (step > 0 ? -1 : 0)) + step + offers.count) % offers.count
    // If there is only one offer, the next Tab goes into that folder.
    cycle = offers.count > 1 ? (offers, index) : nil
    field = TextField(offers[index])
    isSuggestion = false
  }

  func draw(prompt: String, hints: [Hint], on canvas: inout Canvas, _ context: Context) {
    field.draw(prompt: prompt, on: &canvas)
    drawOffers(after: hints, on: &canvas, context)
  }

  func draw(in line: Rect, on canvas: inout Canvas) { field.draw(in: line, on: &canvas) }

  func drawOffers(after hints: [Hint], on canvas: inout Canvas, _ context: Context) {
    let names = (cycle?.offers ?? offers(context)).map {
      BytePath($0.hasSuffix("/") ? String($0.dropLast()) : $0).name.description
    }
    canvas.footer(hints, offering: names, current: cycle?.index)
  }
}
