import Basics
import Foundation
import Media
import Model
import Platform
import TestSupport
import Testing

@testable import Decisions
@testable import Library

/// GIO finds the trash by the environment of its process, so the files go there through the program.
struct TrashTests {
  struct Outcome: Decodable {
    struct File: Decodable { let path: String }
    let done: String, files: [File], failed: [File]
  }

  let sandbox: Sandbox
  var trash: BytePath { sandbox.home / ".local/share/Trash" }

  init() throws { sandbox = try Sandbox() }

  func names(in folder: BytePath) throws -> [String] { try folder.filesBelow().map(\.name.description).sorted() }
  func contents(of folder: BytePath) throws -> [BytePath: [UInt8]] {
    Dictionary(uniqueKeysWithValues: try folder.filesBelow().map { ($0, try $0.contents()) })
  }

  /// A Live Photo with a sidecar, twice.
  func makeTwins() async throws -> PhotoLibrary {
    try await sandbox.photo("a/x.jpg", "DateTimeOriginal=2019:06:21 10:00:01")
    try sandbox.video("a/x.mov", "creation_time=2019-06-21T10:00:01Z")
    try sandbox.tag("a/x.jpg.xmp", ["Description=Home"])
    try Program.tool("cp -a", sandbox.photos / "a", sandbox.photos / BytePath("b 100%é"))
    return try await sandbox.scannedLibrary()
  }

  @Test func itSaysWhatWillGoAsksAndUndoBringsAllOfItBack() async throws {
    let library = try await makeTwins()
    let before = try contents(of: sandbox.photos)
    let asked = try sandbox.likeness("trash", "--extras")
    #expect(
      asked.status == 1 && asked.errors.contains("Move 1 file and 2 companions") && asked.errors.contains("é/x.mov"))
    #expect(try sandbox.likeness("trash", "--yes").status == 2 && contents(of: sandbox.photos) == before)

    #expect(try sandbox.likeness("trash", "--extras", "--yes", "--json").json(as: Outcome.self).files.count == 3)
    #expect(try names(in: trash / "files") == ["x.jpg", "x.jpg.xmp", "x.mov"] && names(in: sandbox.photos).count == 3)
    #expect(try await library.find("").count == 1)
    #expect(try sandbox.likeness("undo").output.hasPrefix("Undone: Moved 1 file"))
    #expect(try contents(of: sandbox.photos) == before && trash.filesBelow().isEmpty)
    #expect(try await library.find("caption:home").count == 2)
    #expect(try sandbox.likeness("redo").errors.contains("nothing to redo"))
  }

  @Test func whereThereIsNoTrashNothingMovesAndNoStepIsLeft() async throws {
    _ = try await makeTwins()
    try trash.write("in the way".utf8)
    let result = try sandbox.likeness("trash", "--extras", "--yes")
    #expect(
      try result.status == 1 && result.errors.contains("no trash takes it") && names(in: sandbox.photos).count == 6)
    #expect(try sandbox.likeness("undo").errors.contains("nothing to undo"))
  }

  @Test func starsAlbumsAndNamesPassToTheCopyThatStaysAndGoBack() async throws {
    try sandbox.retouch("portraits/biden.jpg", as: "large.jpg")
    let small = try sandbox.retouch("portraits/biden.jpg", as: "small.jpg", "scale=iw/2:ih/2", tags: ["XMP:Rating=4"])
    let library = try await sandbox.scannedLibrary()
    try sandbox.likeness("album", "add", "Oma", small)
    try sandbox.likeness("rate", 2, sandbox.photos / "large.jpg")
    try sandbox.likeness("add-face", small, "--to", "Jill")
    try sandbox.likeness("discard", small)
    try sandbox.likeness("trash", "--discarded", "--yes")
    #expect(try await [library.stems(""), library.stems("album:Oma rating:4 Jill")] == ["large", "large"])
    try await library.scan()
    try sandbox.likeness("undo")
    #expect(
      try await [library.stems("album:Oma or rating:4 or Jill"), library.stems("is:discarded")] == ["small", "small"])
  }

  @Test func aDiscardedCopyStaysWhereItHasBecomeTheLastOrAnotherFileHasItsName() async throws {
    let library = try await makeTwins()
    let other = try await sandbox.photo("other.jpg")
    try await library.scan()
    try sandbox.likeness("discard", sandbox.photos / "a/x.jpg", other)
    try FileSystem.remove(sandbox.photos / "b 100%é/x.jpg")
    try other.write((Checkout.samples / "things/coffee.jpg").contents())
    let result = try sandbox.likeness("trash", "--discarded", "--yes")
    #expect(result.status == 1 && result.errors.contains("this may be the last") && !FileSystem.exists(trash))
  }

  @Test func aSidecarThatAnotherFileNeedsStays() async throws {
    let original = try await sandbox.photo("x.jpg")
    try await sandbox.photo("x-edited.jpg")
    try sandbox.takeout("x.jpg.json", taken: 1_300_000_000)
    _ = try await sandbox.scannedLibrary()
    try sandbox.likeness("discard", original)
    try sandbox.likeness("trash", "--discarded", "--yes")
    #expect(try names(in: sandbox.photos) == ["x-edited.jpg", "x.jpg.json"])
  }

  @Test func undoReplacesNoFileAndSaysWhatTheTrashHasLost() async throws {
    _ = try await makeTwins()
    try sandbox.likeness("trash", "--extras", "--yes")
    let newcomer = sandbox.photos / "b 100%é/x.jpg"
    try newcomer.write("new".utf8)
    #expect(try sandbox.likeness("undo").errors.contains("x.jpg: File exists") && newcomer.text() == "new")
    try FileSystem.remove(newcomer)
    try FileSystem.remove(trash / "files/x.jpg")
    #expect(try sandbox.likeness("undo").output.contains("1 is no longer in the trash"))
  }

  @Test func aKillAtAnyMomentLosesNoFileAndUndoMendsIt() async throws {
    await (try makeTwins()).close()
    let before = try contents(of: sandbox.photos)
    let restore = try sandbox.saveData()
    let words = ["trash", "--extras", "--yes"]
    let changes = try sandbox.changes(madeBy: words)
    try sandbox.likeness("undo")
    var counts: Set<Int> = []
    for moment in 1...changes {
      try restore()
      try sandbox.likeness(faults: ["KILL_AT": moment], words)
      let trashed = try (trash / "files").filesBelow()
      counts.insert(trashed.count)
      #expect(try sandbox.photos.filesBelow().count + trashed.count == before.count)
      guard !trashed.isEmpty else { continue }
      try sandbox.likeness("undo")
      #expect(try contents(of: sandbox.photos) == before, "killed at change \(moment)")
    }
    #expect(counts == [0, 1, 2, 3])
  }

  @Test func aDiscardThatNamesNoCopyTakesNoneUntilItIsMadeAgain() async throws {
    _ = try await makeTwins()
    let original = sandbox.photos / "a/x.jpg"
    let content = try Photo(path: original).contentID
    let names =
      #"{"format": "likeness-names", "version": 1, "people": [], "faces": [], "picks": [{"content": "\#(content)", "discarded": true, "copies": []}]}"#
    try (sandbox.home / "names.json").write(names.utf8)
    try sandbox.likeness("names", "import", sandbox.home / "names.json")
    #expect(try await sandbox.library().find("is:discarded").count == 2)
    #expect(
      try sandbox.likeness("trash", "--discarded", "--yes").errors.contains("discard again the one that you mean"))
    try sandbox.likeness("discard", original)
    try sandbox.likeness("trash", "--discarded", "--yes")
    #expect(try sandbox.photos.filesBelow().hasOnly { $0.parent != original.parent })
  }

  @Test func aFileComesBackFromTheTrashOfAnotherDisk() throws {
    let original = sandbox.photos / "a b/x.jpg"
    let ofDisk = sandbox.photos / ".Trash-\(geteuid())"
    try (ofDisk / "files/x.2.jpg").write("the photo".utf8)
    try (ofDisk / "files/x.jpg").write("an earlier one".utf8)
    for name in ["x.jpg", "x.2.jpg"] {
      try (ofDisk / "info/\(name).trashinfo").write(
        "[Trash Info]\nPath=a%20b/x.jpg\nDeletionDate=2020-01-01T10:00:00\n".utf8)
    }
    var trash = DesktopTrash(environment: Environment(sandbox.variables))
    #expect(try trash.restore(TrashEntry(original, FileStatus(ofDisk / "files/x.2.jpg"))) == .restored)
    #expect(try original.text() == "the photo" && names(in: ofDisk) == ["x.jpg", "x.jpg.trashinfo"])
  }

  @Test func aBackupsDiscardedCopyStaysWhileItsOriginalIsOffline() async throws {
    let backup = sandbox.home / "backup/x.jpg"
    try await backup.write(sandbox.photo("x.jpg").contents())
    try sandbox.likeness("scan", sandbox.photos, backup.parent, "--yes")
    try sandbox.likeness("discard", backup)
    try FileSystem.move(sandbox.photos, to: sandbox.home / "unplugged")
    try sandbox.likeness("scan")
    #expect(
      try sandbox.likeness("trash", "--discarded", "--yes").errors.contains("is offline") && FileSystem.exists(backup))
  }
}
