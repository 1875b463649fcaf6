import Basics
import Library
import Model
import Platform
import TestSupport
import Testing

struct PickTests {
  let sandbox: Sandbox
  var a: BytePath { sandbox.photos / "a.jpg" }
  var b: BytePath { sandbox.photos / "b.jpg" }
  var c: BytePath { sandbox.photos / "c.jpg" }

  init() async throws {
    sandbox = try Sandbox()
    try await sandbox.photo("a.jpg", "XMP:Rating=2")
    try await sandbox.photo("b.jpg")
    try await sandbox.photo("c.jpg")
    await (try sandbox.scannedLibrary()).close()
  }

  func stems(_ query: String) async throws -> String { try await sandbox.library().stems(query) }

  @Test func theUsersStarsOverruleTheFilesAndCanBeUndone() async throws {
    let before = try a.contents()
    #expect(try sandbox.likeness("rate", 5, a, b).output == "Gave 2 files 5 stars\n")
    #expect(try await [stems("rating:5"), stems("rating:2"), stems("rating:0")] == ["a b", "", "c"])
    try sandbox.likeness("rate", 0, a)
    #expect(try await [stems("rating:1.."), stems("rating:0")] == ["b", "a c"])
    for _ in 1...2 { try sandbox.likeness("undo") }
    #expect(try await [stems("rating:2"), stems("rating:0")] == ["a", "b c"])
    #expect(try a.contents() == before)
  }

  @Test func aFileIsAFavouriteOrDiscardedAndNeverBoth() async throws {
    struct File: Decodable, Equatable { let rating: Int?, favourite: Bool, discarded: Bool }
    try sandbox.likeness("pick", a, b)
    try sandbox.likeness("discard", b, c)
    #expect(try await [stems("is:favourite"), stems("is:Favorites"), stems("is:discarded")] == ["a", "a", "b c"])
    #expect(
      try sandbox.likeness("find", "file:a", "--json").json() == [File(rating: 2, favourite: true, discarded: false)])
    try sandbox.likeness("unpick", a, b)
    #expect(try await [stems("is:favourite"), stems("not is:discarded")] == ["", "a b"])
    #expect(try sandbox.photos.filesBelow() == [a, b, c])
  }

  @Test func aMistakeChangesNothing() async throws {
    for stars in ["6", "2.5", "many"] { #expect(try sandbox.likeness("rate", stars, a).status == 2) }
    let result = try sandbox.likeness("pick", a, sandbox.photos / "d.jpg")
    #expect(result.status == 1 && result.errors.contains("d.jpg"))
    #expect(try await stems("is:favourite or rating:3..") == "")
  }

  @Test func picksOutliveAWipeAMoveAndAnExport() async throws {
    try sandbox.likeness("rate", 4, a)
    try sandbox.likeness("pick", a)
    try sandbox.likeness("discard", b)
    try sandbox.likeness("names", "export", sandbox.home / "names.json")
    try sandbox.likeness("wipe", "--yes")
    try FileSystem.move(a, to: sandbox.photos / "moved.jpg")
    try sandbox.likeness("scan", "--yes")
    #expect(try await [stems("is:favourite rating:4"), stems("is:discarded")] == ["moved", "b"])

    try sandbox.likeness("wipe", "--everything", "--yes")
    try sandbox.likeness("scan", sandbox.photos, "--yes")
    try sandbox.likeness("pick", b)
    #expect(try sandbox.likeness("names", "import", sandbox.home / "names.json").output.contains("in 1 case"))
    #expect(try await [stems("is:favourite"), stems("rating:4")] == ["b moved", "moved"])
  }

  @Test func anExportAndAnImportOfNamesSayWhatTheyHeld() async throws {
    let other = try Sandbox()
    let photo = try await other.photo("a.jpg")
    await (try other.scannedLibrary()).close()
    let names = other.home / "names.json"
    try other.likeness("rate", 4, photo)
    #expect(try other.likeness("names", "export", names).output == "Wrote 1 rating to \(names)\n")
    try other.likeness("undo")
    #expect(try other.likeness("names", "import", names).output == "Imported 1 rating\n")
  }
}
