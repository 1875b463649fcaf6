import Basics
import Library
import Model
import Screen

/// A search by description inside one video, both while it is typed and once it is entered.
struct MomentSearch: Sendable {
  private var field: TextField?
  private var description: String?
  /// The matches in order of time, or nil until the answer has arrived.
  private(set) var found: [FoundMoment]?

  var isTyping: Bool { field != nil }
  var isActive: Bool { description != nil }

  func requests(in item: ItemID) -> [any Request] {
    guard let description, found == nil else { return [] }
    return [MomentsRequest(item: item, description: description)]
  }

  mutating func open() { field = TextField() }

  mutating func type(_ input: Input) {
    switch input.keyName {
    case "esc": field = nil
    case "enter":
      // Users may type “about:” and quotation marks as they do in the photo search, so those are ignored.
      let typed = field?.text.trimmed.trimmingPrefix("about:").filter { !"\"“”".contains($0) } ?? ""
      self = MomentSearch()
      description = typed.isEmpty ? nil : String(typed)
    default: field?.handle(input)
    }
  }

  /// Takes the answer. Returns the best moment, or else what to tell the user.
  mutating func receive(_ reply: Result<[FoundMoment], Problem>) -> Result<FoundMoment, Problem> {
    found = (try? reply.get()) ?? []
    if let best = found?.max(on: \.score) { return .success(best) }
    let nothing = Problem("nothing in this video seems to show “\(description ?? "")”")
    description = nil
    return reply.flatMap { _ in .failure(nothing) }
  }

  /// Returns the next match. This and `moment(before:)` wrap around at the ends.
  func moment(after time: Double) -> FoundMoment? { found?.first { $0.time > time + 0.05 } ?? found?.first }
  func moment(before time: Double) -> FoundMoment? { found?.last { $0.time < time - 0.05 } ?? found?.last }

  func status(at time: Double) -> String? {
    guard let description else { return nil }
    guard let found else { return "Looking for “\(description)”…" }
    guard let index = found.firstIndex(where: { $0.span.contains(time) }) else { return nil }
    return "“\(description)”: match \(index + 1) of \(found.count)"
  }

  func drawField(on canvas: inout Canvas) {
    guard let field else { return }
    field.draw(prompt: "Find in this video:", on: &canvas)
    canvas.footer([Hint("enter", "find"), Hint("esc", "cancel")])
  }
}
