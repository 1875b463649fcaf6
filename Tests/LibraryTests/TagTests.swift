import Basics
import Foundation
import Library
import Model
import Platform
import TestSupport
import Testing

struct TagTests {
  let sandbox: Sandbox

  init() throws { sandbox = try Sandbox() }

  /// Where the two faces of the sample are, drawn loosely, as a person would.
  static let boxes = [
    ("Left", Box(x: 0.13, y: 0.15, width: 0.28, height: 0.55)),
    ("Right", Box(x: 0.6, y: 0.08, width: 0.3, height: 0.55)),
  ]

  func twoPeople(_ orientation: Orientation = .upright) throws -> BytePath {
    let turns = [
      "", "-flip horizontal", "-rotate 180", "-flip vertical", "-transpose", "-rotate 270", "-transverse", "-rotate 90",
    ]
    let path = sandbox.photos / "two.jpg"
    try Program.tool(
      "jpegtran -trim", turns[orientation.rawValue - 1], "-outfile", path, Checkout.samples / "derived/two-people.jpg")
    try MadeFiles.exiftool("-n -Orientation=\(orientation.rawValue)", on: path)
    return path
  }

  func tag(_ path: BytePath, as kind: String, turnedBy orientation: Orientation = .upright) throws {
    let regions = Self.boxes.map { name, upright in
      let box = orientation.inverse.apply(to: upright)
      return kind == "mwg"
        ? "{Name=\(name),Type=Face,Area={X=\(box.midX),Y=\(box.midY),W=\(box.width),H=\(box.height),Unit=normalized}}"
        : "{PersonDisplayName=\(name),Rectangle=\(box.x)|, \(box.y)|, \(box.width)|, \(box.height)}"
    }.joined(separator: ",")
    let assignment = kind == "mwg" ? "-RegionInfo={RegionList=[\(regions)]}" : "-RegionInfoMP={Regions=[\(regions)]}"
    try MadeFiles.exiftool([assignment], on: path)
  }

  func names(_ library: PhotoLibrary) async throws -> [String?] {
    try await library.allFaces(of: nil).filter { $0.item.path.name == BytePath("two.jpg") }.map(\.name)
  }

  @Test(arguments: [
    (["mwg"], "", Orientation.upright), (["microsoft"], "", .turnRight), (["mwg"], "two.jpg.xmp", .turnLeft),
    (["microsoft"], "two.xmp", .upright), (["mwg", "microsoft"], "", .upsideDown),
  ])
  func eachNameLandsOnItsFaceOnceAndSpreads(kinds: [String], sidecar: String, orientation: Orientation)
    async throws
  {
    let path = try twoPeople(orientation)
    for kind in kinds { try tag(sidecar.isEmpty ? path : sandbox.photos / sidecar, as: kind, turnedBy: orientation) }
    try sandbox.add("portraits/obama-office.jpg")
    let library = try await sandbox.scannedLibrary()
    #expect(try await names(library) == ["Left", "Right"])
    #expect(try await library.allPeople().map { "\($0.title) \($0.faces)" } == ["Left 2", "Right 1"])
  }

  @Test(arguments: [false, true]) func picasasNamesAreReadAndItsMistakesListed(isUntidy: Bool) async throws {
    _ = try twoPeople()
    let text = """
      [Contacts2]
      a1=Left;;
      b2=Right;;
      [two.jpg]
      faces=rect64(2147266668f5b333),a1;rect64(9999147ae666a147),b2
      [other.jpg]
      faces=nonsense
      """
    let untidy =
      "\u{FEFF}"
      + text.replacing("\n", with: " \r\n").replacing("faces=", with: " FACES = ").replacing("two", with: "TWO")
    try (sandbox.photos / ".picasa.ini").write((isUntidy ? untidy : text).utf8)
    let library = try await sandbox.scannedLibrary()
    #expect(try await names(library) == ["Left", "Right"])
    #expect(
      try await library.summary().failed.map { "\($0.path.name) \($0.reason.prefix(6))" } == [".picasa.ini line 7"])
  }

  @Test func aDecisionMadeHereWinsOverATag() async throws {
    let path = try twoPeople()
    try tag(path, as: "mwg")
    let library = try await sandbox.scannedLibrary()
    try await library.correct(.move(faces: [library.face(in: "two.jpg").id], to: .newPerson(name: "Ours")))
    try await library.correct(.name(person: library.resolve("Right"), "Renamed"))
    try await library.wipe(everything: false)
    #expect(try await names(sandbox.scannedLibrary()) == ["Ours", "Renamed"])
  }

  @Test(arguments: Orientation.allCases) func exiftoolReadsOurSidecarsBack(orientation: Orientation) async throws {
    let path = try twoPeople(orientation)
    try MadeFiles.exiftool("-XMP:Rating=4", on: path + ".xmp")
    let library = try await sandbox.scannedLibrary()
    let before = try path.contents()
    let name = "Zoë <\"&\">"
    let face = try await library.face(in: "two.jpg")
    try await library.correct(.name(person: #require(face.person), name))
    #expect(try await [library.writeSidecars().written, library.writeSidecars().written] == [1, 0])

    let fields = try Program.tool(
      "exiftool -s3 -Rating -RegionName -RegionAreaX -RegionAreaY -RegionAreaW -RegionAreaH", path + ".xmp"
    )
    .output.split(separator: "\n").map(String.init)
    let numbers = fields.dropFirst(2).compactMap(Double.init)
    try #require(fields.prefix(2) == ["4", name] && numbers.count == 4, "\(fields)")
    let stored = Box(midX: numbers[0], midY: numbers[1], width: numbers[2], height: numbers[3])
    #expect(try orientation.apply(to: stored).overlap(face.box) > 0.99 && path.contents() == before)
  }

  @Test(arguments: [(Float(0.1), 1), (0.25, 1), (0.8, 4)])
  func aNameOnAPoorFaceDoesNotSpread(quality: Float, named: Int) async throws {
    var faces = SyntheticFaces(seed: 9)
    let stranger = faces.direction()
    let tagged = SyntheticPhoto("tagged.jpg", [faces.near(stranger, cosine: 0.55)], quality: quality)
    let others = (1...3).map { SyntheticPhoto("other\($0).jpg", [faces.near(stranger, cosine: 0.95)]) }
    try await sandbox.plant([tagged] + others)
    let region = "{Name=Anna,Type=Face,Area={X=0.2,Y=0.35,W=0.2,H=0.3,Unit=normalized}}"
    try Program.tool("exiftool", ["-RegionInfo={RegionList=[\(region)]}"], sandbox.photos / "tagged.jpg.xmp")
    let library = try await sandbox.scannedLibrary()
    #expect(try await library.read(NamesRequest()).map(\.faces) == [named])
    #expect(try await library.allPeople().count == (named == 1 ? 2 : 1))
  }
}
