import Library
import Model
import Screen

extension PromptDialog {
  static func date(of subject: ItemSet, count: Int) -> PromptDialog {
    PromptDialog(datePrompt(count: count), text: "", example: "2015-06-21 14:30 · 1948 · +1h · -2d · none") { text, _ in
      [.correct(.redate(subject, try DateChange(dateOrShift: text)))]
    }
  }

  fileprivate static func datePrompt(count: Int) -> String {
    count == 1 ? "Date:" : "Date of \(count.counted("file")):"
  }
}

/// Asks for the date of everything in a list. That includes the shots hidden in stacks, since the camera's clock was
/// just as wrong for those. The list on the screen does not count them, so this dialog requests their number.
struct ListDateDialog: Dialog {
  private var listing: Listing
  private var question: PromptDialog

  init(_ shown: Listing) {
    listing = shown
    listing.isStacked = false
    listing.isByFolder = false
    listing.isBestFirst = false
    question = .date(of: .listing(listing), count: 0)
    question.prompt = "Date of all:"
  }

  func requests(_ context: Context) -> [any Request] { [SectionsRequest(listing: listing)] }

  mutating func receive(_ answer: Answer, _ context: Context) {
    guard let (request, sections) = answer.to(SectionsRequest.self), request.listing == listing else { return }
    question.prompt = PromptDialog.datePrompt(count: sections.map(\.count).reduce(0, +))
  }

  mutating func handle(_ input: Input, _ context: Context) -> [Intent]? { question.handle(input, context) }
  func draw(on canvas: inout Canvas, _ context: Context) { question.draw(on: &canvas, context) }
}
