import Basics
import Library
import Model

extension Command {
  static let people = Command(name: "people", summary: "List every group of faces") { context in
    let people = try await context.library.allPeople()
    if people.isEmpty && !context.invocation.has(.json) {
      context.warn("no people yet; start with: likeness scan FOLDER")
    }
    return Output(
      json: .array(people.map(JSON.person)),
      lines: Output.table(
        header: ["ID", "FACES", "PHOTOS", "VIDEOS", "NAME"],
        people.map {
          let notes = [
            $0.born.map { "born \($0)" }, $0.isFavourite ? "favourite" : nil, $0.isHidden ? "hidden" : nil,
            $0.isStranger ? "stranger" : nil,
          ]
          let name = ($0.name ?? "-") + notes.compactMap { $0 }.map { " (\($0))" }.joined()
          return [$0.id.rawValue, $0.faces.grouped, $0.photos.grouped, $0.videos.grouped, name]
        }))
  }

  static let faces = Command(
    name: "faces", arguments: "[PERSON]", summary: "List the faces of one person, or of everyone", flags: [.notAFace]
  ) { context in
    let faces =
      context.invocation.has(.notAFace)
      ? try await context.library.suppressedFaces()
      : try await context.library.allFaces(of: context.arguments.isEmpty ? nil : context.person(at: 0))
    return Output(
      json: .array(
        faces.map {
          .file(
            $0.item.path,
            [
              "id": $0.id, "person": $0.person, "box": $0.box.numbers, "time": $0.time?.rounded(places: 3),
              "added": $0.addition?.rawValue,
            ])
        }),
      lines: Output.table(
        header: ["FACE", "PERSON", "PATH"],
        faces.map { [$0.id.rawValue, $0.name ?? $0.person?.rawValue ?? "-", "\($0.item.path)"] }))
  }

  static let identify = Command(
    name: "identify", arguments: "FILE…", summary: "Say whom the faces in photos resemble, without storing anything"
  ) { context in
    try await context.requireAgreement(remember: false)
    let (matches, failed) = try await context.library.identify(context.arguments, report: context.progress.show)
    for file in failed { context.warn("cannot read \(file.path): \(file.reason)") }
    var output = Output(
      json: .array(
        matches.map {
          .file(
            $0.path,
            [
              "box": $0.box.numbers, "person": $0.person?.id, "name": $0.person?.name,
              "similarity": $0.similarity.rounded(places: 3),
            ])
        }),
      lines: matches.isEmpty
        ? ["No faces found"]
        : Output.table(
          header: ["LOOKS LIKE", "SIMILARITY", "PATH"],
          matches.map {
            [
              $0.person.map { $0.name ?? $0.id.rawValue } ?? "(nobody known)", "\($0.similarity.rounded(places: 2))",
              "\($0.path)",
            ]
          }))
    if failed.count == context.arguments.count { output.exitCode = .failed }
    return output
  }
}
