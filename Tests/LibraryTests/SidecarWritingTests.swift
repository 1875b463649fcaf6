import Basics
import Library
import Model
import Platform
import TestSupport
import Testing

struct SidecarWritingTests {
  let sandbox: Sandbox

  init() async throws {
    sandbox = try Sandbox()
    var faces = SyntheticFaces(seed: 6)
    try await sandbox.plant([SyntheticPhoto("a.jpg", [faces.direction()])])
  }

  func named(_ name: String) async throws -> PhotoLibrary {
    let library = try await sandbox.scannedLibrary()
    try await library.correct(.name(person: library.personID(in: "a.jpg"), name))
    return library
  }

  func read(_ tags: String) throws -> String {
    try Program.tool("exiftool -s3 -sep |", tags, sandbox.photos / "a.jpg.xmp").output.trimmed
  }

  @Test func aNewSidecarStartsFromThePhotosOwnXMP() async throws {
    try sandbox.tag(
      "a.jpg",
      [
        "XMP:Rating=5", "Subject=<holiday> & co", "XMP:Description=Beach", "XMP:DateTimeOriginal=2001:01:01 10:00:00",
        "EXIF:DateTimeOriginal=2002:02:02 10:00:00",
        "RegionInfoMP={Regions=[{PersonDisplayName=Anna,Rectangle=0.1|, 0.2|, 0.2|, 0.3}]}",
      ])
    let library = try await named("Annie")
    let before = try await library.detailsByName()
    #expect(try await library.writeSidecars().written == 1)
    #expect(try read("-Rating -Subject -Description") == "5\n<holiday> & co\nBeach")
    #expect(try read("-RegionName -RegionPersonDisplayName") == "Annie\nAnnie")
    try await library.scan()
    #expect(try await library.detailsByName() == before)
    #expect(try await library.allFaces(of: nil).map(\.name) == ["Annie"])
  }

  @Test func regionsWithoutANameComeLastAndLoseNothing() async throws {
    let nameless = "{Type=Focus,Description=kept,Area={X=0.9,Y=0.9,W=0.1,H=0.1},Extensions={XMP-dc:Title=inner}}"
    let pet = "{Name=Rex,Type=Pet,Area={X=0.7,Y=0.7,W=0.1,H=0.1}}"
    try sandbox.tag("a.jpg.xmp", ["RegionInfo={RegionList=[\(nameless),\(pet)]}"])
    let library = try await named("Anna")
    #expect(try await [library.writeSidecars().written, library.writeSidecars().written] == [1, 0])
    #expect(try read("-RegionType -RegionDescription -RegionExtensionsTitle") == "Pet|Face|Focus\nkept\ninner")
  }

  @Test func regionsOfAnotherShapeAreNeitherCopiedNorMixedWithOurs() async throws {
    let stale = UnboxedTagTests.mwg("Abe", UnboxedTagTests.offFace, drawnOn: "W=400,H=120")
    try sandbox.tag("a.jpg", [stale])
    let library = try await named("Anna")
    #expect(try await library.writeSidecars().written == 1 && read("-RegionName") == "Anna")
    try sandbox.tag("a.jpg.xmp", [stale])
    #expect(try await library.writeSidecars().failed.hasOnly { $0.reason.contains("another shape") })
    #expect(try read("-RegionName") == "Abe")
  }

  @Test func aNameThatIsTakenBackLeavesAndTheEarlierOneReturns() async throws {
    try sandbox.tag("a.jpg.xmp", [UnboxedTagTests.mwg("Anna", UnboxedTagTests.onFace)])
    let library = try await named("Wrong")
    #expect(try await library.writeSidecars().written == 1)
    #expect(try read("-RegionName") == "Wrong")
    try await library.correct(.undo)
    try await library.scan()
    #expect(try await library.read(NamesRequest()).map(\.name) == ["Anna"])
    #expect(try await library.writeSidecars().written == 1)
    #expect(try read("-RegionName") == "Anna" && !(sandbox.photos / "a.jpg.xmp").text().contains("Wrong"))
  }

  @Test func aGuessIsNotWrittenAndAWrittenNameIsNoTag() async throws {
    let library = try await named("Anna")
    var faces = SyntheticFaces(seed: 6)
    let anna = faces.direction()
    try await sandbox.plant([SyntheticPhoto("later.jpg", [faces.near(anna)])], after: 1)
    try await library.scan()
    #expect(try await library.stems("Anna") == "a later")
    #expect(try await library.writeSidecars().written == 1)
    try await library.correct(.undo)
    try await library.scan()
    #expect(try await library.read(NamesRequest()).isEmpty)
  }

  @Test func aForgottenNameLeavesTheSidecarAndIsNotCopiedIntoIt() async throws {
    try sandbox.tag(
      "a.jpg",
      [UnboxedTagTests.mwg("Xylophia", UnboxedTagTests.onFace), "Subject=Xylophia", "XMP:Description=Xylophia at sea"])
    let library = try await sandbox.scannedLibrary()
    #expect(try await library.writeSidecars().written == 1)
    try await library.correct(.forget(person: library.personID(in: "a.jpg")))
    #expect(try await library.writeSidecars().written == 1)
    #expect(try !(sandbox.photos / "a.jpg.xmp").text().contains("Xylophia") && read("-Description") == "… at sea")
  }

  @Test func copiedRegionsHideNoLaterEditAfterOneWasPutAside() async throws {
    func regions(_ other: String) -> String {
      let list = [("Anna", UnboxedTagTests.onFace), (other, UnboxedTagTests.offFace)].map {
        "{Name=\($0),Type=Face,Area={\($1)}}"
      }
      return "RegionInfo={RegionList=[\(list.joined(separator: ","))]}"
    }
    try sandbox.tag("a.jpg", [regions("Max")])
    let library = try await named("Annie")
    #expect(try await library.writeSidecars().written == 1)
    try sandbox.tag("a.jpg", [regions("Moritz")])
    try await library.scan()
    #expect(try await library.read(NamesRequest()).compactMap(\.name).sorted() == ["Annie", "Moritz"])
  }
}
