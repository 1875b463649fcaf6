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
    #expect(try read("a.xmp", tags) == "1 / - / beach|Ours / beach / -")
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
    let pair = try sandbox.retouch("things/coffee.jpg", as: "pair.jpg", "scale=300:200")
    try sandbox.addRawFile("pair.dng", showing: pair)
    let library = try await sandbox.scannedLibrary()
    try await library.correct(.pick(.files([plain, pair]), .rate(5)))
    #expect(try await library.writeSidecars(forLightroom: true).written == 2)
    #expect(try [read("pair.xmp", "-Rating"), read("plain.jpg.xmp", "-Rating")] == ["5", "5"])
  }

  @Test func lightroomsMarksAreKeptInStepAndReturn() async throws {
    let photo = ItemSet.files([try await sandbox.photo("a.jpg")])
    try (sandbox.photos / "a.xmp").write(
      """
      <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description rdf:about="" xmp:Rating="4"
        xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmlns:xmpDM="http://ns.adobe.com/xmp/1.0/DynamicMedia/" xmpDM:pick="1" xmpDM:good="true"/></rdf:RDF>
      """.utf8)
    let library = try await sandbox.scannedLibrary()
    try await library.correct(.pick(photo, .set(.discarded)))
    #expect(try await library.writeSidecars().written == 1)
    #expect(try read("a.xmp", "-Rating -Pick -Good").lowercased() == "-1 / -1 / false")
    try await library.scan()
    try await library.correct(.undo)
    #expect(try await library.stems("rating:4") == "a")
    #expect(try await library.writeSidecars().written == 1)
    #expect(try read("a.xmp", "-Rating -Pick -Good").lowercased() == "4 / 1 / true")
    #expect(try !(sandbox.photos / "a.xmp").text().contains("likeness"))
  }

  @Test func aSidecarHidesNoLaterEditOfItsPhotoAndGivesNoDecisionBack() async throws {
    let photo = ItemSet.files([try await sandbox.photo("a.jpg", "XMP:Description=old", "XMP:Rating=2", "Subject=sea")])
    let library = try await sandbox.scannedLibrary()
    try await library.correct(.album(.add(photo, to: "Trip \u{FFFE}")))
    try await library.correct(.redate(photo, .set(LocalTime(digits: 19_480_621_143_000))))
    #expect(try await library.writeSidecars().written == 1)
    #expect(
      try read("a.jpg.xmp", "-Description -Subject -DateTimeOriginal")
        == "old / sea|Trip \u{FFFD} / 1948:06:21 14:30:00")
    try sandbox.tag("a.jpg", ["XMP:Description=new", "XMP:Rating=5", "Subject=sand"])
    try await library.correct(.undo)
    try await library.scan()
    let details = try #require(try await library.detailsByName()["a.jpg"])
    #expect(
      details.words == FileWords(caption: "new", keywords: [["sand"]]) && details.rating == 5
        && details.dateSource == .disk)

    // What another program changes in the sidecar is an edit of its own.
    try sandbox.tag("a.jpg.xmp", ["Rating=3"])
    #expect(try await library.writeSidecars().written == 1)
    #expect(
      try read("a.jpg.xmp", "-Description -Rating -Subject -DateTimeOriginal") == "new / 3 / sand|Trip \u{FFFD} / -")
  }

  @Test func noMarkLandsInAnotherPicturesSidecar() async throws {
    let files = [
      try sandbox.retouch("things/coffee.jpg", as: "b.jpg"), try sandbox.convert("things/rocket.jpg", to: "b.png"),
      try await sandbox.photo("A.JPG"), try await sandbox.photo("a.jpg"), try await sandbox.photo("swapped.jpg"),
    ]
    for name in ["b.xmp", "a.jpg.xmp"] { try sandbox.tag(name, ["Rating=1"]) }
    let library = try await sandbox.scannedLibrary()
    for index in [0, 1, 2, 4] { try await library.correct(.pick(.files([files[index]]), .rate(index + 1))) }
    try files[4].write(files[0].contents())
    #expect(try await library.writeSidecars().failed.map(\.path.name.description) == ["swapped.jpg.xmp"])
    let ratings = try ["b.xmp", "b.png.xmp", "a.jpg.xmp", "A.JPG.xmp"].map { try read($0, "-Rating") }
    #expect(ratings == ["1", "2", "1", "3"] && FileSystem.exists(files[0] + ".xmp"))
  }
}
