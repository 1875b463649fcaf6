import Basics
import Library
import Model
import Platform
import TestSupport
import Testing

/// One picture lies in `main` and in `backup`.
struct DiscardTests {
  let sandbox: Sandbox
  let library: PhotoLibrary

  init() async throws {
    sandbox = try Sandbox()
    try await (sandbox.photos / "backup/a.jpg").write(sandbox.photo("main/a.jpg").contents())
    library = try await sandbox.scannedLibrary()
  }

  func files(_ query: String) async throws -> [String] {
    try await library.find(query).map { "\($0.path.parent.name)/\($0.path.name)" }
  }

  @Test(arguments: ["main", "backup"]) func aSearchShowsAndDiscardsTheCopyThatMatches(folder: String) async throws {
    let browser = try await KeyScript(sandbox)
    try await browser.type("/in:" + folder)
    try await browser.press("enter a X")
    #expect(browser.screen.contains("1 other copy stays"))
    #expect(try await files("is:discarded") == [folder + "/a.jpg"])
    #expect(try await files("in:" + folder).count == 1)
    try await browser.press("esc")
    #expect(!browser.screen.contains("✗"))
  }

  @Test func byFolderEachCopyIsSelectedAndMarkedAlone() async throws {
    let browser = try await KeyScript(sandbox)
    try await browser.press("2 f tab right space X")
    #expect(try await [files("is:discarded"), files("is:favourite")] == [["main/a.jpg"], ["backup/a.jpg"]])
    try await browser.press("X")
    #expect(try await files("is:discarded").isEmpty)
    #expect(try await files("is:favourite").count == 2)
  }

  @Test func aTileThatStandsForEveryFileDiscardsOneFileAndTurnsThePictureDown() async throws {
    let browser = try await KeyScript(sandbox)
    try await browser.press("2 X")
    #expect(try await files("is:discarded").count == 1 && browser.screen.contains("✗"))
    var listing = Listing()
    listing.leavesOutDiscarded = true
    #expect(try await library.read(SectionsRequest(listing: listing)).isEmpty)
  }

  @Test func aDiscardFollowsItsFileAndFallsOnNoOtherCopy() async throws {
    try await library.correct(.pick(.files([sandbox.photos / "backup/a.jpg"]), .set(.discarded)))
    try FileSystem.move(sandbox.photos / "backup", to: sandbox.photos / "old")
    try await library.scan()
    #expect(try await files("is:discarded") == ["old/a.jpg"])

    try FileSystem.move(sandbox.photos / "main", to: sandbox.photos / "new")
    try await library.scan()
    try sandbox.likeness("names", "export", sandbox.home / "names.json")
    try await library.wipe(everything: true)
    try FileSystem.move(sandbox.photos, to: sandbox.home / "moved")
    try sandbox.likeness("names", "import", sandbox.home / "names.json")
    try sandbox.likeness("scan", sandbox.home / "moved", "--yes")
    #expect(try await files("is:discarded") == ["old/a.jpg"])

    try FileSystem.remove(sandbox.home / "moved/old/a.jpg")
    try await library.scan()
    try (sandbox.home / "moved/fresh/a.jpg").write((sandbox.home / "moved/new/a.jpg").contents())
    try await library.scan()
    #expect(try await files("is:discarded").isEmpty)
  }
}
