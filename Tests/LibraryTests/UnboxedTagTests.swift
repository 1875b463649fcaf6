import Basics
import Library
import Model
import Platform
import TestSupport
import Testing

/// Tags that do not simply lie on a face that was found. A planted face is at x 0.1 to 0.31, y 0.2 to 0.5.
struct UnboxedTagTests {
  static let onFace = "X=0.2,Y=0.35,W=0.2,H=0.3"
  static let offFace = "X=0.8,Y=0.8,W=0.1,H=0.2"
  let sandbox: Sandbox
  let planted: [SyntheticPhoto]

  init() async throws {
    sandbox = try Sandbox()
    var faces = SyntheticFaces(seed: 5)
    let anna = faces.direction()
    planted = [
      SyntheticPhoto("alone.jpg", [faces.near(anna)]), SyntheticPhoto("again.jpg", [faces.near(anna)]),
      SyntheticPhoto("pair.jpg", [faces.near(anna), faces.direction()]), SyntheticPhoto("empty.jpg", []),
    ]
    try await sandbox.plant(planted)
  }

  static func mwg(_ name: String, _ area: String, unit: String = "normalized", drawnOn size: String = "W=160,H=120")
    -> String
  {
    "RegionInfo={AppliedToDimensions={\(size)},RegionList=[{Name=\(name),Type=Face,Area={\(area),Unit=\(unit)}}]}"
  }

  func afterAWipe(_ library: PhotoLibrary) async throws -> PhotoLibrary {
    try await library.wipe(everything: false)
    try await sandbox.plant(planted)
    return try await sandbox.scannedLibrary()
  }

  @Test(arguments: [
    "PersonInImage=Anna", "PersonInImageWDetails={PersonName=Anna}", "XMP-mediapro:People=Anna",
    "RegionInfoMP={Regions=[{PersonDisplayName=Anna}]}",
    mwg("Anna", "X=32,Y=42,W=32,H=36", unit: "pixel"),
  ])
  func aNameReachesTheOnlyFaceAndSpreads(tag: String) async throws {
    try sandbox.tag("alone.jpg", [tag])
    #expect(try await sandbox.scannedLibrary().stems("Anna") == "again alone pair")
  }

  @Test func aPlaceholderIsNoName() async throws {
    try sandbox.tag("alone.jpg", [Self.mwg("Unknown", "X=32,Y=42,W=32,H=36", unit: "pixel")])
    #expect(try await sandbox.scannedLibrary().read(NamesRequest()).isEmpty)
  }

  @Test func acdSeesRegionsAreRead() async throws {
    try (sandbox.photos / "pair.xmp").write(
      """
      <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description rdf:about=""
        xmlns:r="http://ns.acdsee.com/regions/" xmlns:a="http://ns.acdsee.com/sType/Area#">
      <r:Regions rdf:parseType="Resource"><r:RegionList><rdf:Bag><rdf:li><rdf:Description r:Name="Anna" r:Type="Face">
        <r:DLYArea a:x="0.2" a:y="0.35" a:w="0.2" a:h="0.3"/>
      </rdf:Description></rdf:li></rdf:Bag></r:RegionList></r:Regions></rdf:Description></rdf:RDF>
      """.utf8)
    #expect(try await sandbox.scannedLibrary().stems("Anna") == "again alone pair")
  }

  @Test func takeoutsPeopleAreFoundInPhotosAndVideosAndCountOnce() async throws {
    try sandbox.video("clip.mp4")
    try sandbox.takeout("alone.jpg.json", taken: 1_300_000_000, #""people": [{"name": "Anna"}]"#)
    for name in ["pair.jpg", "clip.mp4"] {
      try sandbox.takeout(name + ".json", taken: 1_300_000_000, #""people": [{"name": "Ben"}, {"name": "Anna"}]"#)
    }
    let library = try await sandbox.scannedLibrary()
    #expect(try await [library.stems("Anna"), library.stems("Ben")] == ["again alone clip pair", "clip pair"])
    #expect(try await library.read(NamesRequest()).map(\.faces) == [4, 2])
    let guessed = try await library.face(in: "pair.jpg")
    let inPair = try await library.read(FacesInItemRequest(item: guessed.item.id)).filter { $0.name == "Anna" }
    try await library.correct(.reject(faces: inPair.map(\.id)))
    #expect(
      try await library.read(FacesInItemRequest(item: guessed.item.id)).filter { $0.name == "Anna" }.map(\.addition)
        == [.present])
  }

  @Test func aNameWithoutABoxTakesNoFaceFromSomeoneElse() async throws {
    let library = try await sandbox.scannedLibrary()
    try await library.correct(.name(person: library.personID(in: "alone.jpg"), "Anna"))
    try sandbox.tag("alone.jpg.xmp", ["PersonInImage=Ben"])
    try await library.scan()
    #expect(try await [library.stems("Anna"), library.stems("Ben")] == ["again alone pair", "alone"])
  }

  @Test(arguments: [mwg("Max", offFace), "PersonInImage=Max"])
  func aTagWithoutAFaceCountsUntilItIsRemovedOrRejected(tag: String) async throws {
    for name in ["pair", "empty"] { try sandbox.tag(name + ".xmp", [tag]) }
    var library = try await sandbox.scannedLibrary()
    #expect(try await library.stems("Max") == "empty pair")
    try await library.correct(.reject(faces: [library.face(in: "empty.jpg").id]))
    library = try await afterAWipe(library)
    #expect(try await library.stems("Max") == "pair")

    try sandbox.likeness("names", "export", sandbox.home / "names.json")
    try await library.wipe(everything: true)
    try await sandbox.plant(planted)
    try sandbox.likeness("names", "import", sandbox.home / "names.json")
    library = try await sandbox.scannedLibrary()
    #expect(try await library.stems("Max") == "pair")

    try FileSystem.remove(sandbox.photos / "pair.xmp")
    try await library.scan()
    #expect(try await library.read(NamesRequest()).isEmpty)
  }

  @Test func regionsForAnotherShapeAreNotTrusted() async throws {
    try sandbox.tag("alone.jpg", [Self.mwg("Abe", Self.onFace, drawnOn: "W=400,H=120"), "PersonInImage=Abe"])
    try sandbox.tag("again.jpg", [Self.mwg("Turned", Self.onFace, drawnOn: "W=120,H=160")])
    try sandbox.tag("empty.jpg", [Self.mwg("Resized", Self.onFace, drawnOn: "W=4001,H=3000")])
    #expect(try await sandbox.scannedLibrary().read(NamesRequest()).map(\.name) == ["Resized"])
  }

  @Test(arguments: ["pair.dng.xmp", "pair.xmp", "PAIR.DNG.XMP"])
  func theRawHalfsSidecarSpeaksForThePhoto(sidecar: String) async throws {
    try (sandbox.photos / "pair.dng").write(Bitmap(width: 64, height: 48).dng())
    for name in ["pair.jpg", "pair.dng"] { try sandbox.tag(name, ["DateTimeOriginal=2019:06:21 10:00:01"]) }
    try sandbox.tag(sidecar, [Self.mwg("Anna", Self.onFace)])
    #expect(try await sandbox.scannedLibrary().stems("Anna") == "again alone pair")
  }

  @Test(arguments: [false, true]) func oneWrongTagMergesNoPeople(isNamedFirst: Bool) async throws {
    var faces = SyntheticFaces(seed: 9)
    let ben = faces.direction()
    try await sandbox.plant((1...3).map { SyntheticPhoto("ben\($0).jpg", [faces.near(ben)]) }, after: planted.count)
    if isNamedFirst {
      let library = try await sandbox.scannedLibrary()
      try await library.correct(.name(person: library.personID(in: "alone.jpg"), "Anna"))
    }
    for name in isNamedFirst ? ["ben1"] : ["ben1", "alone", "again"] {
      try sandbox.tag(name + ".xmp", ["PersonInImage=Anna"])
    }
    let library = try await sandbox.scannedLibrary()
    #expect(try await library.stems("Anna") == "again alone ben1 pair")
    #expect(try await library.face(in: "ben2.jpg").groupSize == 3)
  }

  @Test func twoNamesForOneGroupLeaveItUnnamed() async throws {
    try sandbox.tag("alone.xmp", ["PersonInImage=Anna"])
    try sandbox.tag("again.xmp", ["PersonInImage=Ben"])
    let library = try await sandbox.scannedLibrary()
    #expect(try await [library.stems("Anna"), library.stems("Ben")] == ["alone", "again"])
  }
}
