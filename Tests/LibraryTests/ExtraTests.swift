import Basics
import Library
import Model
import Platform
import TestSupport
import Testing

/// `a/x.jpg` and `b/x.jpg` have the same bytes.
struct ExtraTests {
  let sandbox: Sandbox

  init() async throws {
    sandbox = try Sandbox()
    try await sandbox.photo("a/x.jpg", "DateTimeOriginal=2019:06:21 10:00:01")
    try copy("a/x.jpg", to: "b/x.jpg")
  }

  func copy(_ name: String, to other: String) throws {
    try (sandbox.photos / other).write((sandbox.photos / name).contents())
  }

  func extras(in given: PhotoLibrary? = nil) async throws -> [String] {
    let library = if let given { given } else { try await sandbox.scannedLibrary() }
    return try await library.duplicates().flatMap(\.extras).map { "\($0.parent.name)/\($0.name)" }
  }

  @Test func theBytesAreComparedWhenTheyAreListed() async throws {
    let library = try await sandbox.scannedLibrary()
    #expect(try await extras(in: library) == ["b/x.jpg"])
    let (kept, time) = (sandbox.photos / "a/x.jpg", sandbox.home / "time")
    try Program.tool("touch -r", kept, time)
    var bytes = try kept.contents()
    bytes[bytes.count - 9] ^= 1
    try kept.write(bytes)
    try Program.tool("touch -r", time, kept)
    #expect(try await extras(in: library) == [])
  }

  @Test func aCopyInAnotherLibraryFolderOrOnAnotherDiskIsABackup() async throws {
    try copy("a/x.jpg", to: "b/y.jpg")
    _ = try await sandbox.scannedLibrary()
    let mounted = try sandbox.likeness(faults: ["MOUNT": "y.jpg"], ["duplicates", "--extras"])
    #expect(mounted.output == "\(sandbox.photos)/b/x.jpg\n")
    try await sandbox.library().addFolders([sandbox.photos / "b"])
    #expect(try await extras() == ["b/y.jpg"])
  }

  @Test func theCopyThatDatesAPictureByItsTimeOnDiskStays() async throws {
    let older = try sandbox.retouch("things/coffee.jpg", as: "old/a-long-name.jpg")
    try copy("old/a-long-name.jpg", to: "new/a.jpg")
    try Program.tool("touch -d 2005-03-04", older)
    #expect(try await extras().sorted() == ["b/x.jpg", "new/a.jpg"])
    try sandbox.tag("new/a.xmp", ["Subject=sea"])
    #expect(try await extras() == ["b/x.jpg"])
  }

  @Test func theCopyWhoseSidecarSaysMoreStaysAndTwoThatDifferBothStay() async throws {
    try sandbox.tag("a/x.jpg.xmp", ["Subject=sea", "Subject=sand"])
    try sandbox.tag("b/x.xmp", ["Subject=sand", "Subject=sea", "Description=Last day"])
    #expect(try await extras() == ["a/x.jpg"])
    try sandbox.tag("a/x.jpg.xmp", ["Rating=3"])
    #expect(try await extras() == [])
  }

  @Test(arguments: ["x.mov", "x.dng", "x.aae", "x.jpg.json", "x.wav", "x.jpg.pp3"])
  func aCompanionThatOnlyOneCopyHasKeepsThatCopy(name: String) async throws {
    try (sandbox.photos / "b" / name).write("{}".utf8)
    #expect(try await extras() == ["a/x.jpg"])
    try (sandbox.photos / "a" / name).write("[]".utf8)
    #expect(try await extras() == [])
    try copy("b/" + name, to: "a/" + name)
    #expect(try await extras() == ["b/x.jpg"])
  }

  @Test func whatPicasaSaysOfACopyCounts() async throws {
    try (sandbox.photos / "a/.picasa.ini").write("[other.jpg]\nstar=yes\n[x.jpg]\nrotate=rotate(1)\n".utf8)
    try (sandbox.photos / "b/.picasa.ini").write("[x.jpg]\ncaption=Home\n".utf8)
    #expect(try await extras() == [])
  }

  @Test func aDiscardedFileIsNeverTheOneThatStaysAndALinksTargetAlwaysIs() async throws {
    let library = try await sandbox.scannedLibrary()
    try await library.correct(.pick(.files([sandbox.photos / "a/x.jpg"]), .set(.discarded)))
    #expect(try await extras(in: library) == ["a/x.jpg"])
    try await library.correct(.undo)
    try FileSystem.link(sandbox.photos / "link.jpg", to: sandbox.photos / "b/x.jpg")
    #expect(try await extras() == ["a/x.jpg"])
  }

  @Test func aVideoThatMayBeAPhotosHalfStaysBesideIt() async throws {
    try sandbox.video("c/film.mov")
    try copy("c/film.mov", to: "a/x.mov")
    #expect(try await extras().sorted() == ["b/x.jpg", "c/film.mov"])
  }
}
