import Basics
import Library
import Model

extension Command {
  static let review = Command(
    name: "review", summary: "List pairs of groups that may be one person, the most useful first"
  ) {
    context in
    let isJSON = context.invocation.has(.json)
    let queue = try await context.library.read(QuestionsRequest(limit: .max, withLongShots: isJSON))
    let rest = queue.longShotCount > 0 ? "; --json also lists \(queue.longShotCount.counted("long shot"))" : ""
    if !isJSON {
      context.warn(
        queue.questions.isEmpty
          ? "no useful question is left\(rest)" : "say yes with: likeness merge PERSON OTHER\(rest)")
    }
    return Output(
      json: .array(
        queue.questions.map {
          .object([
            "person": $0.person.id, "other": $0.candidate.id, "similarity": $0.similarity.rounded(places: 3),
            "useful": $0.isUseful,
          ])
        }),
      lines: Output.table(
        header: ["PERSON", "OTHER", "SIMILARITY", "ADDS", "NAME"],
        queue.questions.map {
          [
            $0.person.id.rawValue, $0.candidate.id.rawValue, "\($0.similarity.rounded(places: 2))", $0.candidate.counts,
            $0.person.name ?? "-",
          ]
        }))
  }
}
