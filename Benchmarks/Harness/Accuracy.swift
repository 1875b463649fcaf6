import Basics
import Library
import MediaAnalysis
import Model
import Platform
import TestSupport

enum Accuracy {
  /// Groups known vectors at once, and in twenty batches in three orders.
  ///
  /// `STEM.f16` holds rows of 128 little-endian Float16. Each line of `STEM.tsv` after its header starts with the person.
  static func vectors(_ stem: BytePath) async throws {
    let values = try (stem + ".f16").contents().withUnsafeBytes { $0.bindMemory(to: Float16.self).map(Float.init) }
    let vectors = values.chunks(of: FaceVector.length)
    let truth = TypedText.lines(try File(reading: stem + ".tsv").readText(limit: .max)).dropFirst().map {
      $0.text.prefix { $0 != "\t" }
    }
    var random = SeededRandom(seed: 1)
    let all = Array(vectors.indices)
    let orders = [
      ("at once", all, 1), ("20 batches, by person", all, 20), ("20 batches, reversed", all.reversed(), 20),
      ("20 batches, shuffled", all.shuffled(using: &random), 20),
    ]
    for (title, order, batches) in orders {
      let sandbox = try Sandbox()
      let analyzer = try sandbox.analyzer()
      for batch in order.chunks(of: (order.count + batches - 1) / batches) {
        try await analyzer.insertFaces(batch.map { ("\($0)", "", SyntheticFaces.found([vectors[$0]])) })
        try await analyzer.update()
      }
      let faces = try await analyzer.allFaces.all()
      print(
        "\(title): \(GroupingScore(truth: faces.map { truth[Int($0.assetID.rawValue) ?? 0] }, groups: faces.map(\.entityID)))"
      )
      withExtendedLifetime(sandbox) {}
    }
  }

  /// A simulated user answers Review from the labels of a folder with one subfolder for each person.
  static func review(_ folder: BytePath) async throws {
    let sandbox = try Sandbox()
    let library = sandbox.library()
    try await library.addFolders([folder])
    try await library.agree()
    try await library.scan()
    let photos = try await library.find("").map(\.path)
    func label(_ path: BytePath) -> BytePath { path.parent.name }
    func score() async throws -> GroupingScore {
      let faces = Dictionary(grouping: try await library.allFaces(of: nil), by: \.item.path)
      // The label is for the face in the middle. A photo whose face was missed is a group of its own.
      let groups = photos.map { path in
        faces[path]?.min(on: { abs($0.box.midX - 0.5) + abs($0.box.midY - 0.5) })?.person?.rawValue ?? "\(path)"
      }
      return GroupingScore(truth: photos.map(label), groups: groups)
    }
    print("before: \(try await score())")
    var random = SeededRandom(seed: 1)
    for isRanked in [true, false] {
      var answers = 0
      while answers < 100, case let questions = try await library.questions(limit: isRanked ? 1 : .max),
        let question = questions.randomElement(using: &random)
      {
        // Like the user, it judges by the two faces on the screen.
        let shown = try await library.allFaces(of: question.person.id).first { $0.id == question.person.cover }
        try await library.correct(
          question.answer(isSame: shown.map { label($0.item.path) } == label(question.face.item.path)))
        answers += 1
        if [25, 50, 100].contains(answers) {
          print("\(isRanked ? "Review's order" : "random order"), \(answers) answers: \(try await score())")
        }
      }
      for _ in 0..<answers { try await library.apply(.undo) }
      try await library.regroup()
    }
    withExtendedLifetime(sandbox) {}
  }
}
