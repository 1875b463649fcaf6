import AnalysisTestSupport
import Basics
import Media
import MediaAnalysis
import Platform
import Testing

/// Faces that a plain search misses or cannot recognize, each of a person known from an ordinary portrait.
struct HardFaceTests {
  static let portraits = ["collins", "hopper", "obama-office", "biden"].map { "portraits/\($0).jpg" }

  let sandbox: Sandbox
  let analyzer: FaceGroupAnalyzer
  let known: [FaceGroupAnalyzer.Face]

  init() async throws {
    sandbox = try Sandbox()
    analyzer = try sandbox.analyzer()
    try await analyzer.insertOrUpdatePhotos(
      Self.portraits.map { MediaFile(id: $0, path: (Checkout.samples / $0).bytes) }
    ) { _ in }
    try await analyzer.update()
    let faces = try await analyzer.allFaces.all()
    known = try Self.portraits.map { name in try #require(faces.first { $0.assetID.rawValue == name }) }
  }

  func identify(_ path: BytePath) async throws -> [FaceGroupAnalyzer.Face] {
    try await analyzer.identifyFaces(inPhotos: [MediaFile(id: "new", path: path.bytes)])[0].get()
  }

  /// The portraits in a row, scaled so that each face is this many pixels wide.
  func groupPhoto(_ name: String, size: PixelSize, faceWidth: Int, filter: String = "null") throws -> BytePath {
    var canvas = Bitmap(width: size.width, height: size.height) { $0.update(repeating: 90, count: size.pixelCount * 3) }
    for (index, face) in known.enumerated() {
      let portrait = try Photo.decode(
        Checkout.samples / face.assetID.rawValue, longSide: .max, cancellation: Cancellation())
      let small = portrait.resampled(
        to: portrait.size.scaled(by: Double(faceWidth) / (face.box.width * Double(portrait.width))))
      canvas.paste(small, x: size.width * (index * 2 + 1) / 8 - small.width / 2, y: size.height / 3)
    }
    let plain = sandbox.home / "plain.jpg"
    try plain.write(canvas.jpeg(quality: 92))
    try Program.tool("ffmpeg -v error -y -i", plain, "-q:v 2 -vf", [filter], sandbox.photos / name)
    return sandbox.photos / name
  }

  @Test(arguments: [
    ("class.jpg", 6000, 4000, 100), ("class.png", 6000, 4000, 100), ("school.jpg", 4032, 3024, 56),
    ("panorama.jpg", 12000, 2400, 100), ("panorama.png", 12000, 2400, 100),
  ])
  func smallFacesInALargePictureJoinTheirPeople(name: String, width: Int, height: Int, face: Int) async throws {
    let faces = try await identify(groupPhoto(name, size: PixelSize(width: width, height: height), faceWidth: face))
    #expect(faces.map(\.entityID) == known.map(\.entityID))
  }

  @Test func smallFacesInATurnedHEICJoinTheirPeople() async throws {
    let plain = try groupPhoto("plain.jpg", size: PixelSize(width: 4032, height: 3024), faceWidth: 56)
    var grid = HEIFGrid()
    grid.tileSide = 1024
    grid.steps = [HEIFGrid.turn(quarters: 3)]
    let stored = try Orientation.turnLeft.apply(to: Photo(path: plain).decode(longSide: .max))
    try grid.write(stored, to: sandbox.photos / "a.heic", in: sandbox)
    #expect(try await identify(sandbox.photos / "a.heic").map(\.entityID) == known.map(\.entityID))
  }

  @Test func smallFacesOutOfFocusAreListedButMatchNobody() async throws {
    let size = PixelSize(width: 4032, height: 3024)
    let faces = try await identify(groupPhoto("blur.jpg", size: size, faceWidth: 64, filter: "gblur=sigma=4"))
    #expect(faces.count >= 2)
    #expect(faces.hasOnly { $0.entityID == nil && $0.similarity == 0 })
  }

  @Test(arguments: ["transpose=clock", "transpose=cclock", "hflip,vflip"])
  func everyFaceOfATurnedGroupPhotoJoinsItsPerson(filter: String) async throws {
    let size = PixelSize(width: 3000, height: 2000)
    let faces = try await identify(groupPhoto("turned.jpg", size: size, faceWidth: 150, filter: filter))
    #expect(faces.count == 4)
    #expect(Set(faces.map(\.entityID)) == Set(known.map(\.entityID)))
  }

  @Test(arguments: [30, 45, 55, -70, 90, 180, 270]) func aTurnedPortraitJoinsItsPerson(degrees: Int) async throws {
    for face in known {
      let turned = sandbox.photos / "turned.jpg"
      let angle = "\(degrees)*PI/180"
      try Program.tool(
        "ffmpeg -v error -y -i", Checkout.samples / face.assetID.rawValue, "-q:v 2 -vf",
        ["rotate=\(angle):ow=rotw(\(angle)):oh=roth(\(angle))"], turned)
      #expect(try await identify(turned).map(\.entityID) == [face.entityID], "\(face.assetID.rawValue)")
    }
  }

  @Test func theCropOfATurnedFaceStandsUpright() async throws {
    let turned = sandbox.photos / "turned.jpg"
    try Program.tool("ffmpeg -v error -i", Checkout.samples / Self.portraits[1], "-q:v 2 -vf transpose=clock", turned)
    try await analyzer.insertOrUpdatePhotos([MediaFile(id: "turned", path: turned.bytes)]) { _ in }
    let face = try #require(await analyzer.allFaces.all().last)
    #expect(face.box.overlap(Orientation.turnRight.apply(to: known[1].box)) > 0.7)
    var crops: [Bitmap] = []
    for id in [known[1].id, face.id] {
      crops.append(try Bitmap(jpeg: #require(await analyzer.crop(of: id))).resampled(to: PixelSize(side: 12)))
    }
    func distance(_ other: Bitmap) -> Int {
      zip(crops[0].pixels, other.pixels).reduce(0) { $0 + abs(Int($1.0) - Int($1.1)) }
    }
    #expect(distance(crops[1]) * 3 < distance(Orientation.turnRight.apply(to: crops[0])) * 2)
  }
}
