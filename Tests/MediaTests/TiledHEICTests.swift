import Basics
import Foundation
import Media
import MediaTestSupport
import Platform
import Testing

/// FFmpeg's decode of the tiles, against libheif's of the same file.
struct TiledHEICTests {
  /// The mean differences that docs/methods/performance.md states, in levels of 255.
  static let tolerance = 2.0
  static let toleranceWhenShrunk = 3.0
  static let size = PixelSize(width: 600, height: 430)

  let sandbox: Sandbox
  let original: Bitmap
  var path: BytePath { sandbox.photos / "a.heic" }

  init() throws {
    sandbox = try Sandbox()
    original = try Photo(path: Checkout.samples / "portraits/collins.jpg").decode(longSide: .max)
      .resampled(to: Self.size)
  }

  func photo(_ configure: (inout HEIFGrid) throws -> Void = { _ in }) throws -> Photo {
    var grid = HEIFGrid()
    try configure(&grid)
    try grid.write(original, to: path, in: sandbox)
    return try Photo(path: path)
  }

  /// Whole, shrunk, and in a part that crosses tiles.
  func expectSameAsLibheif(_ photo: Photo) throws {
    #expect(try photo.planes(showing: .whole, longSide: .max) != nil)
    let reference = try photo.decodeWhole(longSide: .max)
    #expect(try photo.decode(longSide: .max).exactDifference(from: reference) < Self.tolerance)
    #expect(
      try photo.decode(longSide: 150).exactDifference(from: reference.limited(toLongSide: 150))
        < Self.toleranceWhenShrunk)
    let region = Box(x: 0.37, y: 0.11, width: 0.4, height: 0.6)
    let target = photo.size.part(region)
    #expect(
      try photo.decode(region, to: target).exactDifference(from: reference.resampled(region, to: target))
        < Self.tolerance)
  }

  @Test func theRoughDecodeForTheAnalysesIsAsGoodOnceItIsShrunk() throws {
    let photo = try photo { $0.quality = 45 }
    func decoded(longSide: Int, isRough: Bool) throws -> Bitmap {
      try #require(try photo.planes(showing: .whole, longSide: longSide, isRough: isRough)).cutout(around: .whole)
        .bitmap
    }
    let rough = try decoded(longSide: .max, isRough: true)
    #expect(try rough != decoded(longSide: .max, isRough: false))
    #expect(
      try decoded(longSide: 300, isRough: true).exactDifference(from: decoded(longSide: 300, isRough: false)) < 1.5)
  }

  @Test(arguments: [0, 1, 2, 3], [nil, 0, 1]) func turnsAndMirrors(quarters: UInt8, axis: UInt8?) throws {
    let crop = HEIFGrid.crop(to: PixelSize(width: 500, height: 300), right: 30, down: -21)
    try expectSameAsLibheif(
      photo { $0.steps = [crop, HEIFGrid.turn(quarters: quarters)] + [axis].compactMap { $0.map(HEIFGrid.mirror) } })
  }

  @Test(arguments: [(8, 420, 1, false), (8, 444, 6, false), (10, 420, 9, true), (10, 422, 1, false)])
  func depthsRangesAndMatrices(bits: Int, chroma: Int, matrix: Int, isFullRange: Bool) throws {
    let photo = try photo {
      $0.bits = bits
      $0.chroma = chroma
      $0.matrix = matrix
      $0.isFullRange = isFullRange
    }
    try expectSameAsLibheif(photo)
  }

  @Test(arguments: [(8, 12, 13), (10, 9, 18), (10, 9, 16)])
  func wideGamutAndHighDynamicRange(bits: Int, primaries: Int, transfer: Int) throws {
    let photo = try photo {
      $0.bits = bits
      $0.primaries = primaries
      $0.transfer = transfer
    }
    try expectSameAsLibheif(photo)
    #expect(try photo.decode(longSide: .max).difference(from: original) > 2)
  }

  @Test func anICCProfileAppliesToEveryPart() throws {
    let photo = try photo { $0.profile = ColourProfile.profile(primaries: 9) }
    try expectSameAsLibheif(photo)
    #expect(try photo.decode(longSide: .max).difference(from: original) > 4)
  }

  @Test func otherLayoutsAreLeftToLibheif() throws {
    let oddCrop = try photo { $0.steps = [HEIFGrid.crop(to: PixelSize(width: 598, height: 428), right: 0, down: 0)] }
    #expect(try oddCrop.planes(showing: .whole, longSide: .max) == nil)
    #expect(try oddCrop.decode(longSide: .max).difference(from: original) < 3)

    let clear = try sandbox.convert("portraits/collins.jpg", to: "clear.png", "-vf format=rgba,colorchannelmixer=aa=0")
    try Program.tool("heif-enc -p preset=ultrafast -o", path, clear)
    #expect(try Photo(path: path).decode(longSide: 64).meanValue > 250)
  }

  @Test func aPartNeedsOnlyItsOwnTiles() throws {
    let corner = Box(x: 0, y: 0, width: 0.3, height: 0.3)
    let sound = try photo().decode(corner, to: PixelSize(side: 90))
    let bytes = try path.contents()
    try path.write(bytes.dropLast(bytes.count / 3) + repeatElement(0xFF, count: bytes.count / 3))
    #expect(try Photo(path: path).decode(corner, to: PixelSize(side: 90)) == sound)
    let error = #expect(throws: MediaError.self) { try Photo(path: path).decode(longSide: 100) }
    #expect(error?.cause.hasPrefix("the HEIF picture is damaged") == true)
  }

  @Test func aPreviewIsTakenOnlyIfItIsLargeEnoughAndOfThePicturesShape() throws {
    let fitting = try photo { $0.preview = original.resampled(to: PixelSize(width: 320, height: 232)) }
    #expect(try #require(try fitting.preview(longSide: 320)).difference(from: original) < 3)
    #expect(try fitting.preview(longSide: 400) == nil)
    #expect(try photo { $0.preview = original.resampled(to: PixelSize(side: 320)) }.preview(longSide: 320) == nil)
  }

  @Test func damagedTilesAndTablesNeverTrap() throws {
    var grid = HEIFGrid()
    grid.tileSide = 64
    grid.steps = [HEIFGrid.crop(to: PixelSize(width: 96, height: 60), right: 0, down: 0)]
    try grid.write(original.resampled(to: PixelSize(width: 100, height: 64)), to: path, in: sandbox)
    let outcomes = try path.contents().mutations(400).map { bytes in
      try Data(bytes).write(to: path.fileURL)
      return (try? Photo(path: path).planes(showing: .whole, longSide: 50)?.cutout(around: .whole)) != nil
    }
    #expect(Set(outcomes) == [false, true])
  }
}
