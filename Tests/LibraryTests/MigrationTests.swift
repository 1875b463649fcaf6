import Basics
import Library
import Model
import Platform
import TestSupport
import Testing

@testable import Decisions

struct MigrationTests {
  let sandbox: Sandbox
  let directory: DataDirectory

  init() throws {
    sandbox = try Sandbox()
    directory = DataDirectory(root: sandbox.data)
  }

  @Test func aNamedFaceThatANewSearchMissesStays() async throws {
    var faces = SyntheticFaces(seed: 1)
    try await sandbox.plant([SyntheticPhoto("faint.jpg", [faces.direction()])])
    let earlier = try await sandbox.scannedLibrary()
    try await earlier.correct(.name(person: earlier.personID(in: "faint.jpg"), "Anna"))
    let before = try await earlier.face(in: "faint.jpg")
    await earlier.close()
    try Program.tool("sqlite3", sandbox.data / "analysis/faces.sqlite", ["UPDATE asset SET search = 1"])
    try Program.tool("rm -r", sandbox.data / "cache")

    let library = sandbox.library()
    #expect(try await library.scan() == 1)
    #expect(try dump(sandbox.data / "analysis/faces.sqlite", "SELECT count(*) FROM asset WHERE search = 1") == "0\n")
    let after = try await library.face(in: "faint.jpg")
    #expect(after.id == before.id && after.box == before.box && after.name == "Anna")
  }

  @Test func aNewReaderGoesThroughEveryFileBeforeAnyIsAnalyzedAgain() async throws {
    try await sandbox.plant((0..<250).map { SyntheticPhoto("\($0).jpg", []) })
    await (try sandbox.scannedLibrary()).close()
    let earlier = "UPDATE state SET reader_version = 1; DELETE FROM file_words; UPDATE analysis_state SET due = 1"
    try Program.tool("sqlite3", directory.catalog, [earlier])
    sandbox.variables["LIKENESS_MODELS"] = "\(sandbox.home)/nothing"
    await #expect(throws: Obstacle.self) { try await sandbox.library().scan() }
    #expect(try await sandbox.library().find("file:jpg").count == 250)
  }

  @Test(arguments: ["UPDATE state SET reader_version = 2", "UPDATE file SET pending = 1, encoding = NULL"])
  func anExportFirstReadsWhatOnlyAnEarlierReaderHasRead(earlier: String) async throws {
    let photo = try await sandbox.photo("a.jpg")
    await (try sandbox.scannedLibrary()).close()
    try sandbox.tag("a.jpg.xmp", ["Description=Read"])
    try Program.tool("sqlite3", directory.catalog, [earlier])
    _ = try await sandbox.library().exportPhotos(PhotoExport(.files([photo]), to: sandbox.home / "out"))
    #expect(try (sandbox.home / "out/a.jpg.xmp").text().contains("Read"))
  }
}
