import Basics
import Foundation
import Media
import Model
import Platform
import TestSupport
import Testing

@testable import Analyses
@testable import Catalog
@testable import Decisions
@testable import Library

/// One more value in the list of analyses is all that an analysis takes.
final class AnalysisListTests {
  struct MissingModels: ModelSet {
    let folder: BytePath? = nil

    func ensure(report: @escaping ProgressReport) throws {
      throw Obstacle(problem: "no light meter", remedy: "Get one.")
    }
    func checks() -> [Check] { [Check("light meter", .unavailable, "there is none")] }
    func unload() {}
  }

  let sandbox: Sandbox
  var brightness: BrightnessAnalysis

  init() throws {
    sandbox = try Sandbox(samples: ["portraits/hopper.jpg", "things/coffee.jpg"])
    try sandbox.film("white.mp4", seconds: 1, "color=white:s=64x48")
    brightness = BrightnessAnalysis(in: DataDirectory(root: sandbox.data))
  }

  func library(daysLater: Double = 0) async throws -> PhotoLibrary {
    var options = sandbox.libraryOptions
    options.now = { .now + daysLater * 86400 }
    let library = PhotoLibrary(options: options) { [brightness] _ in [brightness] }
    try await library.addFolders([sandbox.photos])
    try await library.agree()
    return library
  }

  func part(of library: PhotoLibrary) async throws -> StorageReport.Part {
    try #require(try await library.read(StorageRequest()).parts.first { $0.title == "Brightness" })
  }

  @Test func itSharesTheScansDecodeAndIsCheckedListedAndWiped() async throws {
    let library = try await library()
    #expect(try await [library.scan(), library.scan()] == [3, 0])
    let means = try await brightness.means()
    #expect(means.count == 3 && (50...130).contains(means[0]) && means[2] > 250)
    #expect(try await library.summary().faces == 1)
    #expect(await library.checks().first { $0.name == "brightness" }?.detail.hasSuffix("is intact") == true)
    #expect(try await part(of: library).bytes > 0)
    #expect(try await part(of: library).remaining == 0)
    try await library.wipe(everything: false)
    #expect(try (sandbox.data / "analysis").filesBelow() == [])
  }

  @Test func itReachesAScannedLibraryAndAgainInANewVersionWithoutDisturbingTheOthers() async throws {
    await (try sandbox.scannedLibrary()).close()
    let faces = try FileStatus(sandbox.data / "analysis/faces.sqlite").version
    // The other analyses would fail if they ran again.
    sandbox.variables["LIKENESS_MODELS"] = "/nowhere"
    for version in ["1", "2"] {
      brightness.version = version
      let library = try await library()
      let phases = Recorder<String>()
      #expect(try await library.scan { phases.add($0.phase.text) } == 3)
      #expect(phases.all.contains("Measuring brightness") && !phases.all.contains("Finding faces"))
      #expect(try await library.scan() == 0)
      await library.close()
    }
    #expect(try FileStatus(sandbox.data / "analysis/faces.sqlite").version == faces)
  }

  @Test func withoutItsModelsTheScanSaysWhyAndTheOthersCanRun() async throws {
    brightness.models = MissingModels()
    let library = try await library()
    await #expect(throws: Obstacle(problem: "no light meter", remedy: "Get one.")) { try await library.scan() }
    #expect(try await library.scan(usingModels: false) == 3)
    #expect(try await part(of: library).remaining == 3)
    #expect(await library.checks().contains { $0.name == "light meter" })
  }

  @Test(arguments: [false, true]) func itsFailureIsItsOwnAndIsTriedAgainOnlyIfItMayPass(mayPass: Bool)
    async throws
  {
    brightness.disturb = { _ in throw MediaError(BytePath("any"), "too dark", mayPass: mayPass) }
    let failing = try await library()
    try await failing.scan()
    let summary = try await failing.summary()
    #expect(summary.failed.map(\.reason) == Array(repeating: "brightness: too dark", count: 3))
    #expect(summary.photos == 2 && summary.faces == 1)

    brightness.disturb = { _ in }
    #expect(try await library().scan() == (mayPass ? 3 : 0))
    brightness.version = "2"
    try await library().scan()
    #expect(try await failing.summary().failed == [])
  }

  @Test func itsLostStoreIsRebuilt() async throws {
    let library = try await library()
    try await library.scan()
    await library.close()
    try (sandbox.data / "analysis/brightness.sqlite").write(repeatElement(0x55, count: 9000))
    #expect(try await library.scan() == 3)
    #expect(try await brightness.means().count == 3)
  }

  @Test(arguments: [false, true]) func resultsOfAVanishedFileAreKeptForThirtyDays(losesCatalog: Bool) async throws {
    try await library().scan()
    for name in ["hopper.jpg", "white.mp4"] { try FileSystem.remove(sandbox.photos / name) }
    if losesCatalog { try await sandbox.library().catalog.file.remove() }
    let kept = [
      "highlights": 1, "faces": 3, "thumbnails": 2, "fingerprints": 2, "scenes": 0, "text": 0, "brightness": 3,
    ]
    let left = [
      "highlights": 0, "faces": 1, "thumbnails": 1, "fingerprints": 1, "scenes": 0, "text": 0, "brightness": 1,
    ]
    for (days, counts) in [(0.0, kept), (29, kept), (31, left)] {
      let library = try await library(daysLater: days)
      try await library.scan()
      var stored: [String: Int] = [:]
      for analysis in await library.analyses {
        stored[analysis.id.rawValue] = try await analysis.storedAssets().count
      }
      #expect(stored == counts, "after \(days) days")
      #expect(try await library.find("").count == 1)
      #expect(try await library.allPeople() == [])
    }
  }

  @Test func aRemovedFolderTakesItsResultsAlongAtOnce() async throws {
    let library = try await library()
    try await library.scan()
    try await library.removeFolder(sandbox.photos)
    for analysis in await library.analyses { #expect(try await analysis.storedAssets() == []) }
  }

  @Test(arguments: ["coffee.jpg", "white.mp4"])
  func whatWasFoundInAFileThatChangedMeanwhileIsNotStored(name: String) async throws {
    let path = sandbox.photos / name
    let isVideo = name == "white.mp4"
    let original = try isVideo ? VideoInfo.describe(path).contentID : Photo(path: path).contentID
    let black = try sandbox.film("../black." + path.fileExtension, seconds: 0.04, "color=black:s=64x48", options: "")
    brightness.disturb = { asset in
      if asset.content.rawValue == original { try Data(black.contents()).write(to: path.fileURL) }
    }
    try await library().scan()
    #expect(try await brightness.storedAssets().filter { $0.rawValue.hasPrefix(original) } == [])
    #expect(try await brightness.means().count == 3)
    #expect(try await brightness.means()[0] < 5, "the same scan took in the new file")
  }
}
