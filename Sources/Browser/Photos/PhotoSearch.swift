import Basics
import Model
import Screen

/// The search that narrows a list of photos: as it is typed, and once it is entered.
struct PhotoSearch: Sendable {
  /// All results lie in it.
  private let area: Area?
  private var parsed: Query?
  /// Of `parsed`.
  private(set) var text = ""
  private var field: SearchField?
  private var mistake: QueryError?
  private var reading: (query: Query, reply: QueryReading)?

  init(in area: Area?) { self.area = area }

  var isTyping: Bool { field != nil }

  var query: Query? {
    guard let area else { return parsed }
    return parsed.map { .all([.area(area), $0]) } ?? .area(area)
  }

  func requests(_ context: Context) -> [any Request] {
    let vocabulary: [any Request] = isTyping && !context.isVocabularyCurrent ? [VocabularyRequest()] : []
    return (query.map { [ReadingRequest(query: $0)] } ?? []) + vocabulary
  }

  mutating func receive(_ answer: Answer) {
    if let (request, reply) = answer.to(ReadingRequest.self) { reading = (request.query, reply) }
  }

  mutating func open() { field = SearchField(text.isEmpty ? "" : text + " ") }

  mutating func clear() { self = PhotoSearch(in: area) }

  mutating func type(_ input: Input, _ context: Context) -> [Intent] {
    let key = input.keyName
    if key == "f1" || (key == "?" && field?.text.trimmed == "") { return [.show(HelpDialog(scope: nil))] }
    if key == "esc" {
      clear()
    } else {
      if key != "enter" { field?.handle(input, context) }
      parse(field?.text ?? "", isEntered: key == "enter", context)
    }
    return []
  }

  /// The last results stay while the text is wrong, or too short to mean anything.
  private mutating func parse(_ typed: String, isEntered: Bool, _ context: Context) {
    do {
      let query = try Query.parse(typed, people: context.names, vocabulary: context.vocabulary, isTyping: true)
      mistake = nil
      guard isEntered || query?.wordSearches.contains(where: \.isFragment) != true else { return }
      parsed = query
      text = typed.trimmed
      if isEntered { field = nil }
    } catch {
      // An unfinished word is no mistake until Enter says that it is finished.
      let isUnfinished = !isEntered && !typed.dropFirst(error.offset).contains(" ")
      mistake = isUnfinished ? nil : error
    }
  }

  func drawReading(in line: Rect, on canvas: inout Canvas) {
    if let reading, query != nil { canvas.write(reading.reply.line.sentenceCased, .muted, in: line) }
  }

  func drawNoMatch(on canvas: inout Canvas, _ context: Context) {
    let advice = reading.flatMap { $0.query == query ? $0.reply.advice : nil } ?? ""
    let keys = "Change the search with \(context.key(.search)), or clear it with \(context.key(.back))."
    canvas.message("Nothing matches", isTyping ? advice : "\(advice) \(keys)", in: context.body)
  }

  func drawField(on canvas: inout Canvas, _ context: Context) { field?.draw(error: mistake, on: &canvas, context) }
}
