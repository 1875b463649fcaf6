import Basics
import Library
import MediaAnalysis
import Model
import Platform
import TestSupport

/// Measures what the sheet between two people does, on the most alike pairs of a labelled set of vectors.
enum LookAlikes {
  private static let pairCount = 20
  private static let facesPerPerson = 10...60
  /// Each pair is measured as it is, and with these shares of the difference between its two means taken out.
  private static let pulls: [Float] = [0, 0.25, 0.4]
  private static let namedAtFirst = 2

  private struct Tally {
    var sheets = 0
    var asked = 0
    var mendedOnSheet = 0
    var unasked = 0
    var wrongBefore = 0
    var wrongAfter = 0
    var rightBefore = 0
    var rightAfter = 0
  }

  static func measure(_ stem: BytePath) async throws {
    let (vectors, labels) = try Accuracy.labelledVectors(stem)
    let people = Dictionary(grouping: vectors.indices) { labels[$0] }.sorted(on: \.key).map(\.value)
      .filter { $0.count >= facesPerPerson.lowerBound }
      .map { $0.prefix(facesPerPerson.upperBound).map { FaceVector(normalizing: vectors[$0]).values } }
    let means = people.map { faces in
      (0..<FaceVector.length).map { index in faces.reduce(0) { $0 + $1[index] } / Float(faces.count) }
    }
    let directions = means.map { FaceVector(normalizing: $0).values }
    let pairs = people.indices.flatMap { one in
      (0..<one).map {
        (one: one, other: $0, cosine: zip(directions[one], directions[$0]).reduce(0) { $0 + $1.0 * $1.1 })
      }
    }.sorted { $0.cosine > $1.cosine }.prefix(pairCount)
    print("cosines of the means: \(pairs.last?.cosine ?? 0) to \(pairs.first?.cosine ?? 0)")
    for pull in pulls {
      var tally = Tally()
      for (one, other, _) in pairs {
        let shift = zip(means[one], means[other]).map { ($1 - $0) * pull / 2 }
        let two = [people[one].map { zip($0, shift).map(+) }, people[other].map { zip($0, shift).map(-) }]
        try await answerOneSheet(about: two, into: &tally)
      }
      print("pulled together by \(pull): \(tally)")
    }
  }

  /// Two faces of each person are named, and then the rest arrive. The faces that are with the wrong one of the two are
  /// counted before and after a sheet, without those on it.
  private static func answerOneSheet(about two: [[[Float]]], into tally: inout Tally) async throws {
    let sandbox = try Sandbox()
    func photos(_ range: (Int) -> Range<Int>) -> [SyntheticPhoto] {
      two.enumerated().flatMap { person, faces in
        range(faces.count).map { SyntheticPhoto("\(person)-\($0).jpg", [faces[$0]]) }
      }
    }
    func truth(of face: Face) -> Int { face.item.path.name.description.hasPrefix("0") ? 0 : 1 }
    try await sandbox.plant(photos { _ in 0..<namedAtFirst })
    let library = try await sandbox.scannedLibrary()
    var ids: [PersonID] = []
    for person in two.indices {
      let own = try await library.allFaces(of: nil).filter { truth(of: $0) == person }
      try await library.correct(.move(faces: own.map(\.id), to: .newPerson(name: "Person \(person)")))
      ids.append(try await library.resolve("Person \(person)"))
    }
    try await sandbox.plant(photos { namedAtFirst..<$0 })
    try await library.scan()
    let sheet = try await library.sheet(.between(ids[0], ids[1]))
    let asked = sheet?.entries.map(\.face) ?? []
    func isWrong(_ face: Face) -> Bool { face.person == ids[1 - truth(of: face)] }
    func isRight(_ face: Face) -> Bool { face.person == ids[truth(of: face)] }
    func others() async throws -> [Face] {
      try await library.allFaces(of: nil).filter { face in !asked.contains { $0.id == face.id } }
    }
    tally.sheets += asked.isEmpty ? 0 : 1
    tally.asked += asked.count
    tally.mendedOnSheet += asked.count(where: isWrong)
    tally.unasked += try await others().count
    tally.wrongBefore += try await others().count(where: isWrong)
    tally.rightBefore += try await others().count(where: isRight)
    if let sheet { try await library.correct(sheet.answer(owners: asked.map { ids[truth(of: $0)] })) }
    tally.wrongAfter += try await others().count(where: isWrong)
    tally.rightAfter += try await others().count(where: isRight)
    await library.close()
    withExtendedLifetime(sandbox) {}
  }
}
