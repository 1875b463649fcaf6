import Basics
import Library
import Model
import Platform
import TestSupport
import Testing

struct SceneSearchTests {
  struct Found: Decodable {
    let path: String
    let score: Double?
    let time: Double?
  }

  let sandbox: Sandbox

  init() throws { sandbox = try Sandbox.colours() }

  func find(_ words: String...) throws -> [Found] { try sandbox.start(["find", "--json"] + words).wait().json() }

  /// Each photo by the number at the end of its name.
  func numbers(_ found: [Found]) -> String { found.map { $0.path.dropLast(4).suffix(1) }.joined() }

  @Test func aDescriptionFindsTheBestMatchFirstAndCombinesWithEveryOtherTerm() async throws {
    let library = try await sandbox.libraryWithScenes()
    try await library.correct(
      .addFace(item: library.find("file:20190602")[0].id, box: nil, to: .newPerson(name: "Anna")))
    let expected = [
      "about:red": "12", "about:\"a RED ball\"": "12", "about:赤": "12", "about:green": "3", "about:red 2019": "2",
      "about:red Anna": "2", "about:red not Anna": "1", "2021 or about:green": "34", "not about:red": "345",
      "about:red about:green": "", "about:red in:regatta": "2", "about:giraffe": "", "about:giraffe or 2022": "5",
    ]
    for (query, files) in expected { #expect(try numbers(find(query)) == files, "\(query)") }
  }

  @Test func scoresFallAndTheOrderAndTheNumberCanBeChosen() async throws {
    try sandbox.addPhoto("20100101_0.jpg", colour: "0xa06060")
    _ = try await sandbox.libraryWithScenes()
    let found = try find("about:red")
    #expect(numbers(found) == "120" && found.compactMap(\.score) == found.map { $0.score ?? 0 }.sorted(by: >))
    #expect(try numbers(find("about:red", "--sort", "date")) == "012")
    #expect(try numbers(find("about:red", "--sort", "match", "--limit", "2")) == "12")
    #expect(try find("--limit", "1").map(\.score) == [nil])
    #expect(try sandbox.likeness("find", "--limit", "none").status == 2)
  }

  @Test func wordsThatTheLibraryDoesNotKnowAreOneDescription() async throws {
    try sandbox.addPhoto("New Town/a day out_6.jpg", colour: "0x707070")
    let library = try await sandbox.libraryWithScenes()
    try await library.correct(
      .addFace(item: library.find("file:20190602")[0].id, box: nil, to: .newPerson(name: "Anna")))
    let expected = [
      "dog": "description “dog”", "day out": "file name “day” · file name “out”",
      "Anna blowing out candles": "person Anna · description “blowing out candles”",
      "a black and white dog on the beach 2019": "description “a black and white dog on the beach” · taken 2019",
      "red ball at the regatta": "description “red ball” · folder “regatta”",
      "new town dog": "description “dog” · folder “new” · folder “town”",
      "\"red ball\" dog": "description “red ball” · description “dog”",
      "Anna without a dog": "person Anna · not description “dog”",
      "dog or tag:cat": "description “dog” or unknown keyword “cat”",
    ]
    for (text, line) in expected {
      #expect(try await library.read(ReadingRequest(query: #require(try await library.query(text)))).line == line)
    }
    #expect(try numbers(find("a red ball")) == "12")
    #expect(try numbers(find("red ball at the regatta")) == "2")
    #expect(try sandbox.likeness("find", "Anan").errors.contains("seems to show “Anan”. Other words may find it. Did"))
  }

  @Test func whatTheShellHasUnquotedIsStillOneDescription() async throws {
    _ = try await sandbox.libraryWithScenes()
    #expect(try numbers(find("about:a ball or a dog")) == "12")
    #expect(try numbers(find("about:a red ball", "2018")) == "1")
    #expect(try numbers(find("about:red 2019")) == "2")
  }

  @Test func anExampleMayLieInsideTheLibraryOrOutside() async throws {
    _ = try await sandbox.libraryWithScenes()
    #expect(try numbers(find("like:\(sandbox.photos)/20180601_1.jpg")).hasPrefix("12"))
    let outside = try sandbox.addPhoto("../my Example.jpg", colour: "0x1010f0")
    for path in ["\(outside)", "~/my Example.jpg"] {
      let found = numbers(try find("like:\(path)"))
      #expect(found.hasPrefix("4") && !found.contains("1"))
    }
    let missing = try sandbox.likeness("find", "like:~/nothing.jpg")
    #expect(missing.status == 1 && missing.errors.contains("nothing.jpg: No such file"))
  }

  @Test func aVideoIsFoundAtItsMoment() async throws {
    try sandbox.addVideo("three_7.mp4", shots: [("blue", 5), ("red", 4), ("lime", 5)])
    _ = try await sandbox.libraryWithScenes()
    for (word, shot) in [("blue", 0.0..<5), ("rot", 5..<9), ("green", 9..<14)] {
      let times = try find("about:\(word)", "is:video").compactMap(\.time)
      #expect(times.count == 1 && times.allSatisfy(shot.contains), "\(word): \(times)")
    }
    #expect(try find("about:red", "is:photo").map(\.time) == [nil, nil])
  }

  @Test func aSearchGoesByWhatIsDoneAndFollowsTheScan() async throws {
    let library = try await sandbox.libraryWithScenes()
    #expect(try await library.find("about:red").count == 2)
    try sandbox.addPhoto("later_6.jpg", colour: "0xe01010")
    try FileSystem.remove(sandbox.photos / "20180601_1.jpg")
    try await library.scan(usingModels: false)
    let partial = try sandbox.likeness("find", "about:red")
    #expect(partial.output.hasSuffix("_2.jpg\n") && partial.errors.contains("4 of 5 looked at so far"))
    try await library.scan()
    #expect(try await library.find("about:red").map(\.path.name.description) == ["20190602_2.jpg", "later_6.jpg"])
    #expect(try sandbox.likeness("find", "about:red").errors == "")
  }

  @Test func aSecondFindNeedsNoModel() async throws {
    _ = try await sandbox.libraryWithScenes()
    let example = try sandbox.addPhoto("../example.jpg", colour: "0x1010f0")
    let queries = ["about:red", "like:\(example)"]
    let first = try queries.map { try find($0).map(\.score) }
    sandbox.variables["LIKENESS_OPENVINO"] = "/nowhere"
    #expect(try queries.map { try find($0).map(\.score) } == first && !first.contains([]))
    #expect(try sandbox.likeness("find", "about:green").status == 3)
  }

  @Test func beforeAnyPictureIsLookedAtASearchDoesNotBlameItsWords() async throws {
    try await sandbox.scannedLibrary().turnOnScenes()
    let errors = try sandbox.likeness("find", "about:red").errors
    #expect(errors.contains("No picture has been looked at yet") && errors.contains("0 of 5 looked at so far"))
    #expect(!errors.contains("Other words"))
    #expect(try sandbox.likeness("find", "about:red", "2019").errors.contains("No picture has been looked at yet"))
    #expect(try sandbox.likeness("find", "2019", "2021").errors.contains("Nothing has all of these"))
  }

  @Test func whileItIsOffASearchSaysHowToTurnItOn() async throws {
    _ = try await sandbox.scannedLibrary()
    let asked = try sandbox.likeness("find", "about:red")
    #expect(asked.status == 3 && asked.errors.contains("likeness scan --scenes"))
    let bare = try sandbox.likeness("find", "red")
    #expect(bare.status == 0 && bare.output == "" && bare.errors.contains("likeness scan --scenes"))
  }

  @Test func anExampleOnAMountThatHangsHoldsUpNoOtherPage() async throws {
    await (try sandbox.libraryWithScenes()).close()
    let sign = sandbox.home / "waiting"
    let tmux = try Tmux(sandbox)
    try tmux.startBrowser(
      "", environment: "LD_PRELOAD=\(try Sandbox.faultLibrary.get()) FAULT_HUNG_MOUNT=/stuck FAULT_HUNG_SIGN=\(sign)")
    try await tmux.see("People")
    try tmux.type("/like:/stuck/a.jpg")
    try tmux.press("Enter")
    try await eventually("the search to reach the mount") { FileSystem.exists(sign) }
    try tmux.press("7")
    try await tmux.see("Stored on this machine")
  }
}
