import Basics
import Library
import Media
import Model
import Platform
import TestSupport
import Testing

/// Four people in 6, 5, 3 and 2 photos, a1.jpg to d2.jpg. The third looks somewhat like the first.
final class Family {
  let sandbox: Sandbox
  private(set) var library: PhotoLibrary
  var faces = SyntheticFaces(seed: 4)
  private var centres: [String: [Float]] = [:]
  private var planted: [SyntheticPhoto] = []

  init() async throws {
    sandbox = try Sandbox()
    library = sandbox.library()
    for name in ["a", "b", "d"] { centres[name] = faces.direction() }
    centres["c"] = faces.near(centres["a"] ?? [], cosine: 0.4)
    for (name, count) in [("a", 6), ("b", 5), ("c", 3), ("d", 2)] { add(name, count: count) }
    try await scan()
  }

  func add(_ name: String, count: Int) {
    let known = planted.count { $0.name.hasPrefix(name) }
    for number in 1...count {
      planted.append(SyntheticPhoto("\(name)\(known + number).jpg", [faces.near(centres[name] ?? [], cosine: 0.9)]))
    }
  }

  /// With a new library value, as after a restart.
  func scan() async throws {
    await library.close()
    let known = Set(try await library.find("").map(\.path.name.description))
    try await sandbox.plant(planted.filter { !known.contains($0.name) })
    library = try await sandbox.scannedLibrary()
  }

  func wipeAndScan() async throws {
    try await library.wipe(everything: false)
    try await scan()
  }

  func person(_ file: String) async throws -> PersonID { try await library.personID(in: file + ".jpg") }
  func face(_ file: String) async throws -> FaceID { try await library.face(in: file + ".jpg").id }

  /// Each group as the stems of its files, with its name and marks.
  func groups() async throws -> Set<String> {
    let faces = Dictionary(grouping: try await library.allFaces(of: nil), by: \.person)
    return Set(
      try await library.allPeople().map { person in
        let files = (faces[person.id] ?? []).map(\.item.path.name.withoutExtension.description)
        return ([person.name.map { $0 + ":" }, person.isHidden ? "hidden" : nil].compactMap { $0 } + files).joined(
          separator: " ")
      })
  }

  func decisions() async throws -> String {
    _ = try await library.exportNames(to: sandbox.home / "names.json", replacing: true)
    return String(decoding: try (sandbox.home / "names.json").contents(), as: UTF8.self)
  }
}

struct CorrectionTests {
  @Test func everyDecisionHolds() async throws {
    let family = try await Family()
    try await family.library.correct(.name(person: family.person("a1"), "Anna"))
    try await family.library.correct(.merge([family.person("c1"), family.person("a1")]))
    try await family.library.correct(.reject(faces: [family.face("a2")]))
    try await family.library.correct(.setHidden([family.person("d1")], true))
    let decided: Set = ["Anna: a1 a3 a4 a5 a6 c1 c2 c3", "a2", "b1 b2 b3 b4 b5", "hidden d1 d2"]
    #expect(try await family.groups() == decided)
    try await family.scan()
    #expect(try await family.groups() == decided)
    try await family.wipeAndScan()
    #expect(try await family.groups() == decided)
    family.add("c", count: 1)
    try await family.scan()
    #expect(try await family.library.face(in: "c4.jpg").name == "Anna")
  }

  @Test func onlyTheMovedFaceMovesAlsoDuringAScan() async throws {
    let family = try await Family()
    try await family.library.correct(.name(person: family.person("a1"), "Anna"))
    try await family.library.correct(.name(person: family.person("b1"), "Ben"))
    let library = family.library
    let face = try await family.face("a3")
    let ben = try await family.person("b1")
    for sample in Sandbox.threePeople { try family.sandbox.add(sample) }
    async let scan = library.scan()
    try await eventually("the scan to be under way") { try await library.summary().photos > 16 }
    try await library.apply(.move(faces: [face], to: .person(ben)))
    #expect(try await library.face(in: "a3.jpg").name == "Ben", "it shows before any regrouping")
    _ = try await scan
    #expect(try await family.groups().isSuperset(of: ["Anna: a1 a2 a4 a5 a6", "Ben: a3 b1 b2 b3 b4 b5"]))
  }

  @Test(arguments: [false, true]) func aMergeKeepsNameAndCoverAndUndoRestoresBoth(namedFirst: Bool) async throws {
    let family = try await Family()
    let named = try await family.person("d1")
    let other = try await family.person("a1")
    try await family.library.correct(.name(person: named, "Dora"))
    let before = try await family.library.allPeople()
    try await family.library.correct(.merge(namedFirst ? [named, other] : [other, named]))
    let merged = try await family.library.read(PersonRequest(person: other))
    #expect(merged?.id == named && merged?.name == "Dora" && merged?.cover == before[0].cover && merged?.faces == 8)
    try await family.scan()
    #expect(try await family.library.apply(.undo) == "Undone: Merged a group into Dora")
    try await family.library.regroup()
    #expect(try await family.library.allPeople() == before)
    try await family.library.correct(.redo)
    #expect(try await family.library.read(PersonRequest(person: other)) == merged)
  }

  @Test func notAFaceStaysGoneAndCanBeBroughtBack() async throws {
    let family = try await Family()
    let before = try await family.groups()
    try await family.library.correct(.notAFace([family.face("b2")]))
    try await family.wipeAndScan()
    #expect(try await family.groups().contains("b1 b3 b4 b5"))
    #expect(try await family.library.summary().faces == 15)
    try await family.library.correct(.restore(faces: family.library.suppressedFaces().map(\.id)))
    #expect(try await family.groups() == before)
  }

  @Test func strangersDoNotBuryTheFamilyAndNoPhotoComesOutEmpty() async throws {
    let sandbox = try Sandbox(samples: ["portraits/obama-speech.jpg"])
    func picture(_ name: String, _ region: Box, _ size: PixelSize) throws -> Bitmap {
      try Photo(path: Checkout.samples / "portraits/\(name).jpg").decode(longSide: .max).resampled(region, to: size)
    }
    func scene(_ size: PixelSize, _ parts: [(Bitmap, Int, Int)]) throws -> [UInt8] {
      var canvas = Bitmap(width: size.width, height: size.height) {
        $0.update(repeating: 120, count: size.width * size.height * 3)
      }
      for (part, x, y) in parts {
        for row in 0..<part.height {
          canvas.pixels.replaceSubrange(
            ((y + row) * size.width + x) * 3..<((y + row) * size.width + x + part.width) * 3,
            with: part.pixels[(row * part.width * 3)...].prefix(part.width * 3))
        }
      }
      return try canvas.jpeg(quality: 92)
    }
    let stranger = try picture(
      "hopper", Box(x: 0.2, y: 0.05, width: 0.6, height: 0.6), PixelSize(width: 34, height: 40))
    let crowd = (0..<40).map { (stranger, 540 + $0 % 8 * 58, 60 + $0 / 8 * 110) }
    let party = try scene(
      PixelSize(width: 1024, height: 700),
      [(picture("obama-office", .whole, PixelSize(width: 520, height: 650)), 0, 0)] + crowd)
    for copy in 1...5 { try (sandbox.photos / "party\(copy).jpg").write(party) }
    let far = try picture("biden", Box(x: 0.3, y: 0.05, width: 0.5, height: 0.25), PixelSize(width: 76, height: 86))
    try (sandbox.photos / "far.jpg").write(
      scene(PixelSize(width: 4000, height: 3000), [(far, 900, 1400), (far, 2800, 1500)]))
    try (sandbox.photos / "selfie.jpg").write(
      picture("obama-office", Box(x: 0.38, y: 0.09, width: 0.3, height: 0.3), PixelSize(width: 2400, height: 3000))
        .jpeg())

    let library = try await sandbox.scannedLibrary()
    let people = try await library.allPeople()
    #expect(try await library.summary().photos == 4)
    #expect(try await people[0].id == library.personID(in: "selfie.jpg"))
    #expect(people[0].photos == 3)
    #expect(people.count > 30 && people.dropFirst().hasOnly(\.isStranger))
    #expect(try await library.read(FacesInItemRequest(item: library.face(in: "far.jpg").item.id)).count == 2)
  }

  @Test func aMixedGroupShowsItsMistakesFirstAndSplits() async throws {
    let family = try await Family()
    let before = try await family.groups()
    let id = try await family.person("a1")
    #expect(try await family.library.read(SplitRequest(person: id)).count == 1)
    try await family.library.correct(.merge([id, family.person("d1")]))
    let doubtful = try await family.library.read(FacesRequest(list: .leastCertainFirst(person: id), range: 0..<2))
      .elements
    #expect(Set(doubtful.map(\.item.path.name.description)) == ["d1.jpg", "d2.jpg"])
    try await family.library.correct(
      .split(person: id, parts: Array(family.library.read(SplitRequest(person: id)).dropFirst())))
    #expect(try await family.groups() == before)
    #expect(try await family.person("a1") == id)
  }

  @Test func anAnsweredQuestionNeverReturns() async throws {
    let family = try await Family()
    try await family.library.correct(.name(person: family.person("c1"), "Cleo"))
    let sheet = try #require(try await family.library.sheet(.more(family.person("c1"))))
    let refused = try await family.person("a1")
    #expect(sheet.entries[0].suggestion?.group == refused)
    try await family.library.correct(sheet.answer(owners: [nil]))
    try await family.library.correct(.merge([family.person("d1"), refused]))
    family.add("a", count: 1)
    try await family.wipeAndScan()
    let (cleo, merged) = try await (family.person("c1"), family.person("a1"))
    #expect(try await family.library.questions().count { Set([$0.person, $0.group]) == [cleo, merged] } == 0)
    #expect(try await family.groups().contains("a1 a2 a3 a4 a5 a6 a7 d1 d2"))
  }

  @Test func aForgottenPersonLeavesNoTraceAndStaysGone() async throws {
    let sandbox = try Sandbox(samples: Sandbox.threePeople)
    let library = try await sandbox.scannedLibrary()
    let id = try await library.personID(in: "obama-office.jpg")
    try await library.correct(.name(person: id, "Firstname"))
    try await library.correct(.name(person: id, "Secondname"))
    _ = try await library.exportNames(to: sandbox.home / "old.json", replacing: false)
    let crop = try #require(
      try await sandbox.analyzer().crop(of: .init(library.face(in: "obama-office.jpg").id.rawValue))
    )
    .suffix(400).prefix(64)
    #expect(try sandbox.dataFiles(containing: "Secondname".utf8).contains { $0.isWithin(sandbox.data / "backups") })
    #expect(try sandbox.dataFiles(containing: crop) != [])

    try await library.correct(.forget(person: id))
    for round in 0..<2 {
      for trace in [Array("Firstname".utf8), Array("Secondname".utf8), Array(crop)] {
        #expect(try sandbox.dataFiles(containing: trace) == [], "round \(round)")
      }
      #expect(try await library.summary().faces == 2)
      try await library.wipe(everything: false)
      _ = try await sandbox.scannedLibrary()
      _ = try await library.importNames(from: sandbox.home / "old.json")
    }
    await #expect(throws: Problem.self) { try await library.apply(.undo) }
  }

  /// The model is what the user has said of each face: its person, or nil for no face.
  @Test(arguments: 1...6) func noSequenceLosesADecisionAndUndoRestoresExactly(seed: Int) async throws {
    let family = try await Family()
    var random = SeededRandom(seed: seed)
    var said: [FaceID: PersonID?] = [:]
    for step in 0..<30 {
      let people = try await family.library.allPeople()
      let faces = try await family.library.allFaces(of: nil)
      let person = try #require(people.randomElement(using: &random))
      let other = try #require(people.randomElement(using: &random))
      let face = try #require(faces.randomElement(using: &random))
      let corrections: [Correction] = [
        .name(person: person.id, "Name \(step)"), .merge([person.id, other.id]), .reject(faces: [face.id]),
        .notAFace([face.id]),
        .move(faces: [face.id], to: .person(person.id)), .move(faces: [face.id], to: .newPerson(name: "New \(step)")),
        .setHidden([person.id], !person.isHidden), .setFavourite([person.id], !person.isFavourite),
        .cover(face: face.id), .unname([person.id]),
      ]
      let before = try await family.decisions()
      switch Int.random(in: 0..<14, using: &random) {
      case 10: try await family.library.regroup()
      case 11: try await family.wipeAndScan()
      case 12, 13:
        family.add(["a", "b", "c", "d"][step % 4], count: 2)
        try await family.scan()
      case 1 where person.id == other.id: continue
      case let choice:
        try await family.library.correct(corrections[choice])
        let after = (try await family.decisions(), try await family.library.allFaces(of: nil))
        guard after.0 != before else { continue }
        try await family.library.correct(.undo)
        #expect(try await family.decisions() == before, "\(corrections[choice])")
        #expect(try await family.library.allPeople() == people, "\(corrections[choice])")
        #expect(try await family.library.allFaces(of: nil) == faces, "\(corrections[choice])")
        try await family.library.correct(.redo)
        #expect(try await family.decisions() == after.0)
        #expect(try await family.library.allFaces(of: nil) == after.1)
        if choice == 0 { for own in faces where own.person == person.id { said[own.id] = person.id } }
        if choice == 2 { said[face.id] = nil }
        if choice == 3 { said[face.id] = .some(nil) }
        if choice == 4 { said[face.id] = person.id }
        if choice == 5 { said[face.id] = try await family.library.resolve("New \(step)") }
        continue
      }
      #expect(try await family.decisions() == before)
      let now = Dictionary(uniqueKeysWithValues: try await family.library.allFaces(of: nil).map { ($0.id, $0.person) })
      for (face, person) in said {
        guard let person else {
          #expect(now[face] == nil)
          continue
        }
        #expect(try await now[face] == family.library.resolve(person.rawValue))
      }
    }
  }

  @Test func aFaceThatJoinedByLikenessStaysAGuessThroughOtherCorrections() async throws {
    let family = try await Family()
    let ben = try await family.person("b1")
    try await family.library.correct(.name(person: ben, "Ben"))
    family.add("b", count: 1)
    try await family.scan()
    try await family.library.correct(.setFavourite([ben], true))
    try await family.library.correct(.name(person: ben, "Benjamin"))
    try await family.library.correct(.merge([ben, family.person("d1")]))
    func sidecars() throws -> [String] {
      #expect(try family.sandbox.likeness("names", "write-xmp", "--yes").status == 0)
      return try family.sandbox.photos.filesBelow().filter { $0.fileExtension == "xmp" }.map {
        String($0.name.description.prefix(2))
      }.sorted()
    }
    #expect(try await family.groups().contains("Benjamin: b1 b2 b3 b4 b5 b6 d1 d2"))
    #expect(try sidecars() == ["b1", "b2", "b3", "b4", "b5", "d1", "d2"])
    try await family.library.correct(.move(faces: [family.face("b6")], to: .person(ben)))
    #expect(try sidecars().contains("b6"))
  }

  @Test func aPoorCoverGivesWayInAMergeUnlessItWasChosen() async throws {
    let sandbox = try Sandbox()
    var faces = SyntheticFaces(seed: 2)
    try await sandbox.plant([
      SyntheticPhoto("profile.jpg", [faces.direction()], quality: 0.3),
      SyntheticPhoto("frontal.jpg", [faces.direction()]),
    ])
    let library = try await sandbox.scannedLibrary()
    let (profile, frontal) = try await (library.face(in: "profile.jpg"), library.face(in: "frontal.jpg"))
    try await library.correct(.move(faces: [profile.id], to: .newPerson(name: "Anna")))
    let anna = try await library.resolve("Anna")
    try await library.correct(.merge([anna, library.personID(in: "frontal.jpg")]))
    #expect(try await library.read(PersonRequest(person: anna))?.cover == frontal.id)
    try await library.correct(.cover(face: profile.id))
    #expect(try await library.read(PersonRequest(person: anna))?.cover == profile.id)
  }
}
