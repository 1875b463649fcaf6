import Basics
import Browser
import Library
import Model
import Platform
import TestSupport
import Testing

/// The words in pictures, from turning them on to erasing them.
struct TextTests {
  struct Found: Decodable {
    let path: String
    let text: String?
  }

  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox(samples: ["portraits/hopper.jpg"])
    try sandbox.addPrint("receipt.jpg", ["Bakery Rossmann", "Warranty for Grace", "Hopper and a red dog"])
  }

  func names(_ words: String...) throws -> [String] {
    let found: [Found] = try sandbox.start(["find", "--json"] + words).wait().json()
    return found.map { "\(BytePath($0.path).name)" }
  }

  func filesWith(_ word: String) throws -> [BytePath] {
    try sandbox.dataFiles(containing: word.utf8) + sandbox.dataFiles(containing: word.lowercased().utf8)
  }

  @Test func itIsOffUntilAskedForAndSaysFirstWhatItStores() async throws {
    try await sandbox.scan()
    #expect(try filesWith("Rossmann") == [])
    #expect(try sandbox.likeness("find", "text:rossmann").errors.contains("likeness scan --text"))
    let scan = try sandbox.likeness("scan", "--text")
    #expect(scan.errors.contains("The text of every document") && scan.output.contains("2 analyzed now"))
    let found: [Found] = try sandbox.likeness("find", "text:rossmann", "--json").json()
    #expect(found.map(\.text) == ["Bakery Rossmann\nWarranty for Grace\nHopper and a red dog"])
    let again = try sandbox.likeness("scan", "--text")
    #expect(again.errors == "" && again.output.contains("0 analyzed now"))
    #expect(try sandbox.likeness("scan", "--text", "--no-text").status == 2)
  }

  @Test func bareWordsAndPhrasesFindItAndNoQueryIsSyntaxToTheIndex() async throws {
    let library = try await sandbox.libraryWithText()
    for query in ["rossmann", "TEXT:Wärranty", "text:\"bakery rossmann\"", "text:\"rossmann warranty\"", "text:dog*"] {
      #expect(try names(query) == ["receipt.jpg"], "\(query)")
    }
    #expect(try names("hopper").count == 2 && names("not", "text:bakery") == ["hopper.jpg"])
    for query in ["text:\"rossmann bakery\"", "text:ross", "text:words:dog", "text:\"dog OR cat\"", "text:^*'"] {
      #expect(try names(query) == [], "\(query)")
    }
    #expect(try sandbox.likeness("find", "rossmann").errors.contains("some have “rossmann”"))
    #expect(try sandbox.likeness("find", "text:zebra").errors.contains("“zebra” was not read in any picture"))
    let reading = try await library.read(ReadingRequest(query: #require(try await library.query("hopper bakery"))))
    #expect(reading.line == "file name/text “hopper” · text “bakery”")
  }

  @Test func aBareWordNeverHandsOverADocumentByItsPrint() async throws {
    let library = try await sandbox.libraryWithText()
    func exported(_ words: String...) throws -> (names: [String], errors: String) {
      let target = sandbox.home / "out-\(words.joined())"
      let run = try sandbox.start(["export", "-o", "\(target)"] + words).wait()
      return (((try? target.filesBelow()) ?? []).map(\.name.description), run.errors)
    }
    let bare = try exported("hopper")
    #expect(bare.names == ["hopper.jpg"] && bare.errors.contains("“hopper” only in print are left out"))
    #expect(
      try exported("text:rossmann").names == ["receipt.jpg"] && exported("not", "rossmann").names == ["hopper.jpg"])
    let listing = Listing(matching: try await library.query("hopper"))
    let outcome = try await library.exportPhotos(PhotoExport(.listing(listing), to: sandbox.home / "listed"))
    #expect(outcome.written.map(\.name.description) == ["hopper.jpg"] && outcome.summary.contains("only in print"))
  }

  @Test func aWordThatIsPrintedSomewhereIsStillADescription() async throws {
    try sandbox.installTinySceneModel()
    try sandbox.addPhoto("plain.jpg", colour: "red")
    await (try sandbox.libraryWithScenes()).close()
    let library = try await sandbox.libraryWithText()
    #expect(try Set(names("dog")).isSuperset(of: ["plain.jpg", "receipt.jpg"]) && names("text:dog") == ["receipt.jpg"])
    let reading = try await library.read(ReadingRequest(query: #require(try await library.query("dog"))))
    #expect(reading.line == "text “dog” or description “dog”")
  }

  @Test(arguments: [["scan", "--no-text"], ["wipe", "--yes"]]) func erasingLeavesNoWordOnTheDisk(command: [String])
    async throws
  {
    await (try sandbox.libraryWithText()).close()
    #expect(try filesWith("Rossmann") != [])
    #expect(try sandbox.start(command).wait().status == 0)
    #expect(try filesWith("Rossmann") == [])
    #expect(try sandbox.likeness("scan", "--yes").status == 0 && names("rossmann") == [])
  }

  @Test func aForgottenNameLeavesTheTextAndDoesNotComeBack() async throws {
    let library = try await sandbox.libraryWithText()
    let person = try await library.allPeople()[0].id
    await library.close()
    try sandbox.likeness("name", "\(person)", BytePath("Grace Hopper"))
    #expect(try sandbox.likeness("forget", BytePath("Grace Hopper"), "--yes").status == 0)
    for _ in 1...2 {
      #expect(try filesWith("Grace") == [])
      let found: [Found] = try sandbox.likeness("find", "text:warranty", "--json").json()
      #expect(found.map(\.text) == ["Bakery Rossmann\nWarranty for …\n… and a red dog"])
      try FileSystem.remove(sandbox.data / "analysis/text.sqlite")
      #expect(try sandbox.likeness("scan").output.contains("2 analyzed now"))
    }
  }

  @Test func aLostCatalogCostsNoReading() async throws {
    let library = try await sandbox.libraryWithText()
    await library.close()
    try Program.tool("rm", sandbox.data / "cache/catalog.sqlite")
    #expect(try sandbox.likeness("scan").output.contains("0 analyzed now") && names("rossmann") == ["receipt.jpg"])
  }

  @Test func withoutTesseractAllElseWorksAndDoctorSaysWhatToInstall() async throws {
    try sandbox.installTinySceneModel()
    try await sandbox.scan()
    sandbox.variables["LIKENESS_TESSERACT"] = "/nowhere"
    let refused = try sandbox.likeness("scan", "--text")
    #expect(refused.status == 3 && refused.errors.contains("Install tesseract-ocr"))
    let whileOff = try sandbox.likeness("doctor")
    #expect(whileOff.status == 0 && whileOff.output.contains("Install tesseract-ocr"))

    sandbox.variables["LIKENESS_TESSERACT"] = nil
    try await sandbox.library().turnOnText()
    sandbox.variables["LIKENESS_TESSERACT"] = "/nowhere"
    try sandbox.add("portraits/biden.jpg")
    let scan = try sandbox.likeness("scan", "--scenes")
    #expect(scan.status == 3 && scan.errors.contains("--no-text"))
    #expect(
      try await sandbox.library().summary().faces == 2
        && !sandbox.likeness("find", "about:red").errors.contains("so far"))
    #expect(try sandbox.likeness("doctor").status == 3)
  }

  @Test func theInstalledLanguagesAreReadUpToALimit() async throws {
    let listing = try Program.tool("tesseract --list-langs").output
    let english = BytePath(String(try #require(listing.firstMatch(of: /"(.*)"/)).1)) / "eng.traineddata"
    let folder = sandbox.home / "tessdata"
    try FileSystem.makeDirectory(folder)
    sandbox.variables["TESSDATA_PREFIX"] = "\(folder)"
    sandbox.variables["LIKENESS_TEXT_LANGUAGES"] = nil
    func scan() throws -> Program.Result { try sandbox.likeness("scan", sandbox.photos, "--text", "--yes") }
    #expect(try scan().errors.contains("Tesseract has no language"))
    try FileSystem.link(folder / "eng.traineddata", to: english)
    #expect(try scan().errors.contains("The languages are eng."))

    try FileSystem.link(folder / "sco.traineddata", to: english)
    #expect(try sandbox.likeness("doctor").output.contains("reads the earlier photos in sco too"))
    #expect(try scan().output.contains("2 analyzed now") && scan().output.contains("0 analyzed now"))

    for number in 1...7 { try FileSystem.link(folder / "x\(number).traineddata", to: english) }
    #expect(try scan().errors.contains("9 languages are more than the limit of 8"))
    sandbox.variables["LIKENESS_TEXT_LANGUAGES"] = "SCO, eng"
    #expect(try scan().status == 0)
    sandbox.variables["LIKENESS_TEXT_LANGUAGES"] = "de"
    #expect(try scan().errors.contains("names “de”, which Tesseract does not have"))
  }

  @Test func theBrowserTurnsItOnMarksTheMatchAndCopiesTheText() async throws {
    try await sandbox.scan()
    let browser = try await KeyScript(sandbox)
    try await browser.press("7 t")
    #expect(browser.screen.contains("Read the words in pictures?") && browser.screen.contains("password"))
    try await browser.press("y")
    #expect(browser.screen.contains("the words that were read in photos"))
    try await browser.press("/")
    try await browser.type("rossm")
    try await browser.press("enter")
    #expect(browser.screen.contains("Text “rossm”"))
    try await browser.press("enter")
    #expect(browser.screen.contains("Bakery Rossmann"))
    guard case .photo(_, _, let outlines) = browser.state.view().placements.first?.picture else {
      Issue.record("no photo is shown")
      return
    }
    #expect(outlines.count == 1 && outlines[0].box.midX > 0.45)
    try await browser.press("t")
    try browser.expectSnapshot("text")
    try await browser.press("ctrl-y")
    #expect(
      browser.withheld.last == .copyToClipboard(Array("Bakery Rossmann\nWarranty for Grace\nHopper and a red dog".utf8))
    )
    try await browser.press("7 t y")
    #expect(try await browser.library.find("rossmann") == [] && browser.screen.contains("off; press t"))
  }
}
