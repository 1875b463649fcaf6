import Basics
import Browser
import Library
import Model
import Platform
import TestSupport
import Testing

struct FileJSON: Decodable {
  let path, kind: String
  let width, height: Int
  let taken: Nullable<String>
}

struct SearchAndCorrectionTests {
  /// Photos 9 days apart, back from 13 September 2020.
  func trio() async throws -> Sandbox {
    let sandbox = try Sandbox()
    var faces = SyntheticFaces(seed: 2)
    let anna = faces.direction()
    let ben = faces.direction()
    let mary = faces.direction()
    let casts = [
      ("a", [anna]), ("b", [ben]), ("m", [mary]), ("Holiday/ab", [anna, ben]), ("Holiday/abm", [anna, ben, mary]),
      ("none", []),
    ]
    try await sandbox.plant(casts.map { name, cast in SyntheticPhoto(name + ".jpg", cast.map { faces.near($0) }) })
    let library = try await sandbox.scannedLibrary()
    for (file, name) in [("a", "Anna"), ("b", "Bén"), ("m", "Mary Jane")] {
      try await library.correct(.name(person: library.personID(in: file + ".jpg"), name))
    }
    await library.close()
    return sandbox
  }

  @Test func theQueryLanguage() async throws {
    let sandbox = try await trio()
    let expected = [
      "anna BEN": "ab abm", "Anna or Ben": "a ab abm b", "Anna not Ben": "a", "only Anna Ben": "ab",
      "\"Mary Jane\"": "abm m", "Mary Jane": "abm m",
      "2020-09": "a b", "2020-08..2020-08-20": "ab abm", "..2020-07": "none", "2019": "", "is:video": "",
      "in:holi": "ab abm", "in:tmp": "",
      "not (anna or ben) is:photo": "m none", "": "a ab abm b m none",
    ]
    for (query, files) in expected {
      let found: [FileJSON] = try sandbox.likeness("find", query, "--json").json()
      #expect(
        found.map { BytePath($0.path).name.withoutExtension.description }.sorted().joined(separator: " ") == files,
        "\(query)")
    }
    #expect(try sandbox.likeness("find", "only", "Mary Jane", "-0").bytes == (sandbox.photos / "m.jpg").bytes + [0])
    for (query, place) in [
      ("Anna or", 8), ("Anna \"Mary", 6), ("2019-13", 1), ("2019..20x", 7), ("is:film", 4),
      ("(Anna", 1),
    ] {
      let result = try sandbox.likeness("find", query)
      #expect(result.status == 2 && result.errors.contains("(at character \(place))"), "\(query): \(result.errors)")
    }
  }

  @Test func correctionsAsCommands() async throws {
    let sandbox = try await trio()
    func people() throws -> [PersonJSON] { try sandbox.likeness("people", "--json").json() }
    let before = try people()
    let face = try sandbox.likeness("faces", "Anna", "--json").json(as: [FaceJSON].self)[0].id
    #expect(
      try sandbox.likeness("merge", "Anna", "Ben").status == 1
        && sandbox.likeness("name", "Ben", "anna").errors.contains("--namesake"))
    #expect(try sandbox.likeness("merge", "Anna", "Ben", "--yes", "--json").json(as: PersonJSON.self).faces == 6)
    let steps = [
      ["split", "Anna"], ["cover", face], ["reject", face], ["move", face, "--to", "Carl"],
      ["reject", face, "--not-a-face"], ["restore", face], ["hide", "Anna"], ["show", "Anna"],
      ["favourite", "Mary Jane"], ["unname", "Anna"],
    ]
    for words in steps { _ = try sandbox.start(words + ["--json"]).wait().json(as: DoneJSON.self) }
    for _ in 0...steps.count { #expect(try sandbox.likeness("undo").output.hasPrefix("Undone: ")) }
    #expect(try people() == before)
    #expect(try sandbox.likeness("redo").output == "Redone: Merged Bén into Anna\n")
    #expect(try sandbox.likeness("forget", "Anna").errors.contains(/new,\sunnamed\sgroup/))
  }

  @Test(arguments: snapshotSizes) func searchingAndViewing(width: Int, height: Int) async throws {
    let sandbox = try await trio()
    let browser = try await KeyScript(sandbox, width: width, height: height)
    try await browser.press("2")
    try browser.expectSnapshot("photos")
    try await browser.press("/ m tab space o r enter")
    try browser.expectSnapshot("search-mistake")
    try await browser.press("ctrl-w a n")
    #expect(browser.state.view().placements.count == 1)
    try await browser.press("enter enter tab tab i")
    try browser.expectSnapshot("viewer")
    try await browser.press("esc esc tab")
    try browser.expectSnapshot("photos-by-folder")
  }

  @Test(arguments: snapshotSizes) func correctingInTheBrowser(width: Int, height: Int) async throws {
    let sandbox = try await Sandbox.family()
    let browser = try await KeyScript(sandbox, width: width, height: height)
    try await browser.press("n A n n a enter right n a tab enter")
    try browser.expectSnapshot("same-name")
    try await browser.press("y g enter U")
    try browser.expectSnapshot("split")
    try await browser.press("y X esc : r e j enter")
    try browser.expectSnapshot("not-faces")
    try await browser.press("x esc g space space H : h i d d e n enter")
    try browser.expectSnapshot("hidden")
    try await browser.press("u")
    #expect(browser.screen.contains("Undone: Hid 2 people") && browser.screen.contains("Nobody is hidden"))
  }

  @Test func theUserChoosesWhichPartOfASplitKeepsTheName() async throws {
    let browser = try await KeyScript(Sandbox.family())
    try await browser.press("space space m g n A n n a enter g enter U")
    #expect(browser.screen.contains("Stays Anna · 6 faces"))
    try await browser.press("G b y")
    #expect(try await browser.library.stems("Anna") == "b1 b2 b3 b4")
  }

  @Test func nothingReshufflesUnderTheCursor() async throws {
    let sandbox = try await Sandbox.family()
    let browser = try await KeyScript(sandbox, width: 200, height: 60)
    var faces = SyntheticFaces(seed: 8)
    try await browser.press("right right")
    let before = browser.state.view().placements.prefix(3).map(\.picture)
    for (round, name) in ["C", "B"].enumerated() {
      try await browser.press("n \(name)")
      let centre = faces.direction()
      try await sandbox.plant((0..<9).map { SyntheticPhoto("new\(round)-\($0).jpg", [faces.near(centre)]) })
      try await browser.library.scan()
      try await browser.send(.libraryChanged)
      try await browser.press("enter")
      #expect(browser.state.view().placements.prefix(3).map(\.picture) == before)
      try await browser.press("left")
    }
    #expect(
      try await [browser.library.face(in: "c1.jpg").name, browser.library.face(in: "b1.jpg").name] == ["C", "B"])
  }

  @Test(arguments: snapshotSizes) func namingOneFaceShowsItsGroup(width: Int, height: Int) async throws {
    let browser = try await KeyScript(Sandbox.family(), width: width, height: height)
    func names() async throws -> [String] {
      try await browser.library.read(NamesRequest()).map { "\($0.title) \($0.faces)" }
    }
    try await browser.press("2 enter n")
    try await browser.type("An")
    try browser.expectSnapshot("naming-a-face")
    try await browser.press("ctrl-o")
    #expect(browser.screen.contains("Only this face") && browser.state.view().placements.count == 1)
    try await browser.type("na")
    try await browser.press("enter")
    #expect(try await names() == ["Anna 1"])
    try await browser.press("right n esc n")
    try await browser.type("Bea")
    try await browser.press("enter")
    #expect(try await names() == ["Bea 5", "Anna 1"])
    #expect(browser.screen.contains("[Bea]"))
  }
}
