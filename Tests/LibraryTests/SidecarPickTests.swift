import Basics
import Library
import Model
import Platform
import TestSupport
import Testing

struct SidecarPickTests {
  let sandbox: Sandbox

  init() throws { sandbox = try Sandbox() }

  func read(_ name: String, _ tags: String) throws -> String {
    try Program.tool("exiftool -s3 -n -f -sep |", tags, sandbox.photos / name).output.trimmed.replacing(
      "\n", with: " / ")
  }

  @Test func picksGoInAndOnlyWhatWasTakenBackComesOutAgain() async throws {
    let photo = ItemSet.files([try await sandbox.photo("a.jpg")])
    try await sandbox.photo("untouched.jpg")
    try sandbox.tag("a.xmp", ["Subject=beach", "Subject=Ours", "TagsList=beach", "Rating=1"])
    let library = try await sandbox.scannedLibrary()
    let albums = ["<Oma> & \"Opa\"", "Ours"]
    for change in [.pick(photo, .rate(4)), .pick(photo, .set(.favourite))]
      + albums.map({ Correction.album(.add(photo, to: $0)) })
    {
      try await library.correct(change)
    }
    #expect(try await library.writeSidecars().written == 1)
    let tags = "-Rating -PickLabel -Subject -TagsList -HierarchicalSubject"
    #expect(
      try read("a.xmp", tags) == "4 / 3 / beach|Ours|Favourite|\(albums[0]) / beach|Favourite|\(albums[0])|Ours / -")
    #expect(try await library.writeSidecars().written == 0)

    for _ in 1...4 { try await library.correct(.undo) }
    #expect(try await library.writeSidecars().written == 1)
    #expect(try read("a.xmp", tags) == "- / - / beach|Ours / beach / -")
    #expect(try sandbox.photos.filesBelow().count == 3)
  }

  @Test func aVideoGetsASidecarTooAndADiscardIsARejection() async throws {
    try sandbox.video("v.mp4")
    let library = try await sandbox.scannedLibrary()
    try await library.correct(.pick(.files([sandbox.photos / "v.mp4"]), .set(.discarded)))
    #expect(try await library.writeSidecars().written == 1)
    #expect(try read("v.mp4.xmp", "-Rating -PickLabel") == "-1 / 1")
  }

  @Test func forLightroomARawFilesSidecarHasTheShortName() async throws {
    let plain = try await sandbox.photo("plain.jpg")
    let pair = try await sandbox.photo("pair.jpg")
    try (sandbox.photos / "pair.dng").write(Bitmap(width: 64, height: 64).dng())
    let library = try await sandbox.scannedLibrary()
    try await library.correct(.pick(.files([plain, pair]), .rate(5)))
    #expect(try await library.writeSidecars(forLightroom: true).written == 2)
    #expect(try [read("pair.xmp", "-Rating"), read("plain.jpg.xmp", "-Rating")] == ["5", "5"])
  }
}
