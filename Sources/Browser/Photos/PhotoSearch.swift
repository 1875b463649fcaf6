import Basics
import Library
import Model
import Screen

/// The search that narrows a list of photos, both while it is typed and once it is entered.
struct PhotoSearch: Sendable {
  /// A query that all results must also match, such as an area or a picture that they are like.
  private let base: Query?
  private var parsed: Query?
  /// The text of `parsed`.
  private(set) var text = ""
  private var field: SearchField?
  private var mistake: QueryError?
  private var reading: (query: Query, reply: QueryReading)?
  private var results = DescriptionResults()

  init(within base: Query?) { self.base = base }

  var isTyping: Bool { field != nil }

  var query: Query? {
    guard let base else { return parsed }
    return parsed.map { .all([base, $0]) } ?? base
  }

  /// The whole query as it would be typed. It is nil if there is no query, or if the base is a picture.
  var written: String? {
    let start: String
    switch base {
    case nil: return text.isEmpty ? nil : text
    case .area(let area):
      start = area.names.compactMap { $0 }.unique.map { "place:" + Query.written($0) }.joined(separator: " ")
    case .album(_, let name): start = "album:" + Query.written(name)
    case .trip(let id, _): start = "trip:\(id)"
    case .pick(let pick): start = "is:\(pick.rawValue)"
    case .new: start = "is:new"
    case .undated: start = "is:undated"
    default: return nil
    }
    return text.isEmpty ? start : "\(start) (\(text))"
  }

  var matches: SceneMatches? { results.matches(of: query) }

  private var currentReading: QueryReading? { reading?.query == query ? reading?.reply : nil }
  private var isLooking: Bool { currentReading?.needsScenes == true && !results.hasAnswer(to: query) }

  func requests(_ context: Context) -> [any Request] {
    let vocabulary: [any Request] = isTyping && !context.isVocabularyCurrent ? [VocabularyRequest()] : []
    guard let query else { return vocabulary }
    let matches: [any Request] = currentReading?.needsScenes == true ? [MatchesRequest(query: query)] : []
    return [ReadingRequest(query: query)] + matches + vocabulary
  }

  mutating func receive(_ answer: Answer) {
    if let (request, reply) = answer.to(ReadingRequest.self) { reading = (request.query, reply) }
    results.receive(answer)
    // Search by description may have been turned off, or the word may have become a keyword.
    if currentReading?.needsScenes == false { results = DescriptionResults() }
  }

  mutating func open() { field = SearchField(text.isEmpty ? "" : text + " ") }

  mutating func clear() { self = PhotoSearch(within: base) }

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

  /// Parses the text. The previous results stay while it has a mistake, or is too short to mean anything.
  private mutating func parse(_ typed: String, isEntered: Bool, _ context: Context) {
    do {
      let query = try Query.parse(typed, people: context.names, vocabulary: context.vocabulary, isTyping: true)
      mistake = nil
      guard isEntered || query?.wordSearches.contains(where: \.isFragment) != true else { return }
      parsed = query
      text = typed.trimmed
      if isEntered { field = nil }
    } catch {
      // An unfinished word does not count as a mistake until Enter is pressed.
      let isUnfinished = !isEntered && !typed.dropFirst(error.offset).contains(" ")
      mistake = isUnfinished ? nil : error
    }
  }

  func drawReading(in line: Rect, on canvas: inout Canvas) {
    guard let reading = reading?.reply, query != nil else { return }
    let problem = results.problem(with: query)?.description
    let note = problem ?? (isLooking ? "looking…" : reading.coverage?.note) ?? ""
    let used = canvas.write(note.truncated(to: line.width / 2), problem == nil ? .highlight : .error, in: line, .right)
    canvas.write(reading.line.sentenceCased, .muted, in: line.dropping(right: used > 0 ? used + 2 : 0))
  }

  func drawNoMatch(on canvas: inout Canvas, _ context: Context) {
    if isLooking {
      canvas.message("Looking at the pictures", "", in: context.body)
      return
    }
    if let problem = results.problem(with: query) {
      canvas.message("Cannot search", problem.description.sentenceCased, in: context.body)
      return
    }
    let advice = currentReading?.advice ?? ""
    let keys = "Change the search with \(context.key(.search)), or clear it with \(context.key(.back))."
    canvas.message("Nothing matches", isTyping ? advice : "\(advice) \(keys)", in: context.body)
  }

  func drawField(on canvas: inout Canvas, _ context: Context) { field?.draw(error: mistake, on: &canvas, context) }
}
