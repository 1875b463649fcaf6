import Basics
import MediaAnalysis
import Metadata
import Model
import Platform
import TestSupport
import Testing

@testable import Analyses
@testable import Library

struct DoubtfulMatchTests {
  struct Found: Decodable {
    let path: String
    let doubtful: Bool
  }

  let sandbox: Sandbox

  /// The photo from 2010 gets a vector that is only a little red, and scores 0.2.
  init() async throws {
    sandbox = try Sandbox.colours()
    try sandbox.addPhoto("20100101_0.jpg", colour: "0x707070")
    let library = try await sandbox.libraryWithScenes()
    let (grey, red) = try await (moment(of: "2022", in: library), moment(of: "2018", in: library))
    let mixed = SceneVector(normalizing: zip(grey.vector.values, red.vector.values).map { $0 + 0.21 * $1 })
    try await library.scenes.store.save([.init(time: nil, vector: mixed)], of: asset(of: "2010", in: library))
    await library.close()
  }

  func asset(of year: String, in library: PhotoLibrary) async throws -> AssetID {
    let item = try await library.find(year)[0].id
    return try await library.catalog.read { try $0.items.entry(item).asset.id }
  }

  func moment(of year: String, in library: PhotoLibrary) async throws -> SceneStore.Moment {
    try await library.scenes.store.moments(of: asset(of: year, in: library))[0]
  }

  /// Adds the vectors of many pictures that are not red.
  func enlargeLibrary() async throws {
    let library = sandbox.library()
    let grey = try await moment(of: "2022", in: library)
    try await library.scenes.store.save(Array(repeating: grey, count: 50_000), of: AssetID("others"))
    await library.close()
  }

  /// Each photo by the number at the end of its name, with a question mark if it is doubtful.
  func find(_ words: String...) throws -> String {
    let found: [Found] = try sandbox.start(["find", "--json"] + words).wait().json()
    return found.map { $0.path.dropLast(4).suffix(1) + ($0.doubtful ? "?" : "") }.joined()
  }

  @Test func aWeakMatchBecomesDoubtfulInALargeLibraryAndComesLast() async throws {
    #expect(try find("about:red") == "120")
    try await enlargeLibrary()
    #expect(try find("about:red") == "120?" && find("about:red", "--sort", "date") == "120?")
    #expect(try find("about:red", "--sure") == "12")
    #expect(try sandbox.likeness("find", "about:red").errors.contains("the last match is doubtful"))
    #expect(try find("about:red or 2010") == "120", "another term is sure of it")
    #expect(try find("about:red or 2022") == "1250?")
    #expect(try find("not about:red") == "345")
  }

  @Test func anExportTakesDoubtfulMatchesOnlyWhenAsked() async throws {
    try await enlargeLibrary()
    let sure = try sandbox.likeness("export", "about:red", "-o", sandbox.home / "sure")
    #expect(try (sandbox.home / "sure").filesBelow().count == 2 && sure.errors.contains("1 match is doubtful"))
    try sandbox.likeness("export", "about:red", "--doubtful", "-o", sandbox.home / "all")
    #expect(try (sandbox.home / "all").filesBelow().count == 3)
    let listing = Listing(matching: .scene(.about("red")))
    let outcome = try await sandbox.library().exportPhotos(PhotoExport(.listing(listing), to: sandbox.home / "listed"))
    #expect(outcome.written.count == 2 && outcome.summary.contains("1 doubtful match is left out"))
  }

  @Test func theBrowserShowsThemUnderTheirOwnHeading() async throws {
    try await enlargeLibrary()
    let browser = try await KeyScript(sandbox, width: 140, height: 42)
    try await browser.press("/ r e d enter G")
    #expect(browser.screen.contains("Best match first · 2") && browser.screen.contains("Doubtful matches · 1"))
    #expect(browser.screen.contains("2010-01-01 · doubtful"))
    try await browser.press("tab")
    #expect(browser.screen.contains("January 2010") && browser.screen.matches(of: /\s\?(\n| [^a-z])/).count == 1)
  }

  @Test func manyMatchesVouchForEachOther() throws {
    let vectors = Lexicon.phrases.map { ($0, SceneVector(normalizing: [1, 0])) }
    let probe = try #require(Lexicon(Dictionary(uniqueKeysWithValues: vectors))).probe(
      for: SceneVector(normalizing: [1, 0.4]))
    #expect(probe.sureCutOff(of: [0.2], among: 500) == 0.2)
    #expect(probe.sureCutOff(of: [0.2], among: 50_000) == .infinity)
    #expect(probe.sureCutOff(of: [0.22, 0.21, 0.15], among: 5000) == 0.21)
    #expect(probe.sureCutOff(of: Array(repeating: 0.2, count: 100), among: 50_000) == 0.2)
  }
}
