import Basics
import Library
import Model

extension Command {
  static let suggest = Command(
    name: "suggest", arguments: "PERSON", summary: "List unnamed groups that may be this person, the likeliest first",
    flags: [.limit]
  ) { context in
    let limit = context.invocation.has(.limit) ? try context.limit() : Sheet.size
    let person = try await context.person(at: 0)
    let suggestions = try await context.library.suggestions(for: person, limit: limit)
    let covers = FacesRequest(list: .these(suggestions.map { $0.faces[0] }), range: suggestions.indices)
    let paths = Dictionary(
      uniqueKeysWithValues: try await context.library.read(covers).elements.map { ($0.id, $0.item.path) })
    let rows = suggestions.compactMap { suggestion in paths[suggestion.faces[0]].map { (suggestion, path: $0) } }
    if !context.invocation.has(.json) {
      context.warn(
        rows.isEmpty
          ? "no unnamed face is left that could be this person"
          : "say yes with: likeness merge \(person) ID…; say no with: likeness apart \(person) ID…")
    }
    return Output(
      json: .array(
        rows.map { suggestion, path in
          .file(
            path,
            [
              "person": suggestion.group, "face": suggestion.faces[0], "faces": suggestion.faces.count,
              "similarity": suggestion.similarity.rounded(places: 3), "useful": suggestion.isUseful,
              "longShot": suggestion.isLongShot,
            ])
        }),
      lines: Output.table(
        header: ["ID", "FACES", "SIMILARITY", "OUTLOOK", "PATH"],
        rows.map {
          [$0.group.rawValue, $0.faces.count.grouped, "\($0.similarity.rounded(places: 2))", $0.outlook, "\($1)"]
        }))
  }

  static let review = Command(
    name: "review", summary: "List groups that may be a named or an often seen person, the most useful first"
  ) { context in
    let questions = try await context.library.questions()
    let useful = questions.filter(\.isUseful)
    let names = Dictionary(
      uniqueKeysWithValues: try await context.library.read(NamesRequest()).map { ($0.id, $0.title) })
    if !context.invocation.has(.json) {
      let others = questions.count - useful.count
      let advice =
        useful.isEmpty
        ? "no useful question is left"
        : "say yes with: likeness merge PERSON OTHER; say no with: likeness apart PERSON OTHER"
      context.warn(advice + (others > 0 ? "; --json also lists \(others.counted("unlikely one"))" : ""))
    }
    return Output(
      json: .array(
        questions.map {
          .object([
            "person": $0.person, "other": $0.group, "similarity": $0.similarity.rounded(places: 3),
            "useful": $0.isUseful,
          ])
        }),
      lines: Output.table(
        header: ["PERSON", "OTHER", "SIMILARITY", "ADDS", "NAME"],
        useful.map {
          [
            $0.person.rawValue, $0.group.rawValue, "\($0.similarity.rounded(places: 2))",
            $0.faces.count.counted("face"),
            names[$0.person] ?? "-",
          ]
        }))
  }
}
