import Basics
import Library
import Media
import Model
import Platform
import TestSupport
import Testing

/// Files of one stem are one item, or share a sidecar, only on evidence.
struct PairingTests {
  let sandbox: Sandbox

  init() throws { sandbox = try Sandbox() }

  func raw(_ name: String, of sample: String, _ tags: String...) throws {
    let picture = try Photo.decode(Checkout.samples / sample, longSide: 300, cancellation: Cancellation())
    try (sandbox.photos / name).write(picture.dng())
    try sandbox.tag(name, tags)
  }

  func names() async throws -> String {
    try await sandbox.scannedLibrary().find("").map(\.path.name.description).sorted().joined(separator: " ")
  }

  @Test func aRawFilePairsByItsTimeOrItsPicture() async throws {
    let time = "DateTimeOriginal=2019:06:21 10:00:01"
    for stem in ["time", "picture", "stranger"] {
      try sandbox.retouch("things/coffee.jpg", as: stem + ".jpg", tags: [time])
    }
    try raw("time.dng", of: "things/rocket.jpg", time)
    try raw("picture.dng", of: "things/coffee.jpg")
    try raw("stranger.dng", of: "things/rocket.jpg", "DateTimeOriginal=2023:01:02 10:00:01")
    #expect(try await names() == "picture.jpg stranger.dng stranger.jpg time.jpg")
  }

  @Test func aShortVideoPairsByItsTimeInAnyZoneOrItsPicture() async throws {
    for stem in ["time", "picture", "stranger", "undated"] {
      try sandbox.retouch("things/coffee.jpg", as: stem + ".jpg", tags: ["DateTimeOriginal=2019:06:21 10:00:01"])
    }
    try sandbox.video("time.mov", "creation_time=2019-06-21T08:00:00Z")
    try sandbox.video("stranger.mov", "creation_time=2019-06-21T10:07:00Z")
    try sandbox.video("undated.mov")
    try Program.tool(
      "ffmpeg -v error -loop 1 -i", Checkout.samples / "things/coffee.jpg", "-t 2 -vf scale=320:214 -pix_fmt yuv420p",
      sandbox.photos / "picture.mov")
    #expect(try await names() == "picture.jpg stranger.jpg stranger.mov time.jpg undated.jpg undated.mov")
  }

  @Test func aLivePhotoPairsByApplesIdentifier() async throws {
    let identifier = "2B4E8A6C-1D3F-4A5B-9C7D-0E1F2A3B4C5D"
    // One directory with one entry, which leads to the directory that holds the maker's note.
    let note = Array("Apple iOS\0\0\u{1}MM\0\0\(identifier)\0".utf8)
    let first: [UInt8] = [0, 1, 0x87, 0x69, 0, 4, 0, 0, 0, 1, 0, 0, 0, 26, 0, 0, 0, 0]
    let own: [UInt8] = [0, 1, 0x92, 0x7C, 0, 7, 0, 0, 0, UInt8(note.count), 0, 0, 0, 44, 0, 0, 0, 0]
    let exif = Array("Exif\0\0MM\0*\0\0\0\u{8}".utf8) + first + own + note
    for (stem, stated) in [("live", identifier), ("other", identifier.replacing("2B", with: "3C"))] {
      let path = try await sandbox.photo(stem + ".jpg")
      try path.write([0xFF, 0xD8, 0xFF, 0xE1, 0, UInt8(exif.count + 2)] + exif + path.contents().dropFirst(2))
      try sandbox.video(stem + ".mov", "com.apple.quicktime.content.identifier=" + stated)
    }
    #expect(try await names() == "live.jpg other.jpg other.mov")
  }

  @Test func aSidecarThatFitsTwoPicturesIsReadOnlyForItsOwn() async throws {
    for stem in ["doubt", "named", "twins", "raw", "a"] { try sandbox.retouch("things/coffee.jpg", as: stem + ".jpg") }
    for stem in ["doubt", "named"] { try sandbox.convert("things/rocket.jpg", to: stem + ".png") }
    try sandbox.convert("things/coffee.jpg", to: "twins.png")
    try sandbox.retouch("things/rocket.jpg", as: "A.JPG")
    try raw("raw.dng", of: "things/rocket.jpg")
    for name in ["doubt", "twins", "raw", "raw.dng", "a.jpg"] { try sandbox.tag(name + ".xmp", ["Rating=5"]) }
    try sandbox.tag("named.xmp", ["Rating=5", "SidecarForExtension=PNG"])
    let library = try await sandbox.scannedLibrary()
    #expect(
      try await library.find("rating:5").map(\.path.name.description).sorted() == [
        "a.jpg", "named.png", "raw.dng", "twins.jpg", "twins.png",
      ])
    let complaints = try await library.summary().failed
    #expect(complaints.map(\.path.name.description) == ["doubt.xmp"])
    #expect(complaints.hasOnly { $0.reason.contains("doubt.jpg and doubt.png") })

    try FileSystem.remove(sandbox.photos / "doubt.png")
    try await library.scan()
    #expect(try await library.stems("rating:5 doubt") == "doubt")
  }
}
