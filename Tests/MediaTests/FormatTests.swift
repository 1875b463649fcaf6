import Basics
import Media
import MediaTestSupport
import Platform
import Testing

struct FormatTests {
  let sandbox: Sandbox
  let original: Bitmap

  init() throws {
    sandbox = try Sandbox()
    original = try Sandbox.decodedPortrait()
  }

  @Test(arguments: ["png", "webp", "tif", "gif", "bmp", "heic", "avif", "dng"])
  func everyFormatIsKnownByItsContent(ending: String) throws {
    let path = sandbox.photos / "misnamed.jpg"
    try FileSystem.move(sandbox.picture(as: ending, side: 700), to: path)
    #expect(try Photo(path: path).decode(longSide: 700).difference(from: original) < 5)
  }

  @Test(arguments: ["png", "webp", "tif"]) func anOrientationTagTurnsItAndKeepsItsContentID(ending: String) throws {
    let path = try sandbox.picture(as: ending, isSideways: true)
    let id = try Photo(path: path).contentID
    try Program.tool("exiftool -overwrite_original -n -EXIF:Orientation=6 -XMP:Rating=3", path)
    let photo = try Photo(path: path)
    #expect(try photo.decode(longSide: 512).difference(from: original) < 5 && photo.contentID == id && photo.xmp != nil)
  }

  @Test func aHEICIsTurnedOnce() throws {
    let path = try sandbox.picture(as: "heic", isSideways: true)
    // Not every heif-enc writes a turn, so one takes the place of a property that can be spared.
    try path.patch(box: "pixi", with: "irot".utf8 + [3])
    try Program.tool("exiftool -overwrite_original -n -EXIF:Orientation=6", path)
    #expect(try Program.tool("exiftool -s3 -n -EXIF:Orientation", path).output == "6\n")
    #expect(try Photo(path: path).decode(longSide: 512).difference(from: original) < 5)
  }

  @Test func aReferenceWithSeveralTargetsDoesNoHarm() throws {
    let path = sandbox.photos / "a.heic"
    try Program.tool("heif-enc -t 64 -o", path, Checkout.samples / Sandbox.portrait)
    // Two references of 14 bytes become one with eight targets.
    var bytes = try path.contents()
    let first = try #require(bytes.firstRange(of: "iref".utf8)).upperBound + 4
    let reference: [UInt8] =
      [0, 0, 0, 28] + "cdsc".utf8 + [0, 2, 0, 8] + [1, 3, 4, 5, 6, 7, 8, 9].flatMap { [0, $0] }
    bytes.replaceSubrange(first..<first + 28, with: reference)
    try path.write(bytes)
    #expect(try Photo(path: path).decode(longSide: 512).difference(from: original) < 5)
  }

  @Test func wideGamutColoursComeOutRight() throws {
    // From FFmpeg 7 on, the frames' own colours outrank the options.
    let colours = "setparams=color_primaries=smpte432:color_trc=iec61966-2-1"
    let path = try sandbox.film(
      "p3.avif", seconds: 0.01, "color=0xC85040:s=64x64,format=rgb24,scale=out_range=full,format=yuv444p,\(colours)",
      options: "-crf 4 -color_primaries smpte432 -color_trc iec61966-2-1 -colorspace smpte170m -color_range pc")
    // Display P3's (200, 80, 64) in sRGB, by the matrix of the two sets of primaries.
    let pixel = try Photo(path: path).decode(longSide: 64).pixels.prefix(3)
    #expect(zip(pixel, [216, 69, 56]).hasOnly { abs(Int($0) - $1) <= 4 }, "\(pixel)")
  }

  @Test(arguments: ["gray", "gray16be", "ya8", "pal8", "rgb48be", "rgba", "rgba64be", "rgb24 -flags +ildct"])
  func everyKindOfPNGHasItsColoursAndIsWhiteWhereItIsTransparent(kind: String) throws {
    let clearTop = "-vf format=rgba,geq=r='r(X,Y)':g='g(X,Y)':b='b(X,Y)':a='255*gte(Y,64)'"
    let path = try sandbox.convert(Sandbox.portrait, to: "a.png", "\(clearTop) -pix_fmt \(kind)")
    let rgba = try Program.tool("ffmpeg -v error -i", path, "-pix_fmt rgba -f rawvideo -").bytes
    let onWhite = rgba.chunks(of: 4).flatMap { $0[3] == 0 ? [255, 255, 255] : $0.prefix(3) }
    let expected = Bitmap(width: original.width, height: original.height, pixels: onWhite)
    #expect(try Photo(path: path).decode(longSide: 512).difference(from: expected) < 1)
  }

  @Test(arguments: Orientation.allCases) func aPartIsTurnedAndColouredAsTheWholeIs(orientation: Orientation) throws {
    let path = try sandbox.add("portraits/hopper.jpg")
    let profile = sandbox.home / "wide.icc"
    try profile.write(ColourProfile.profile(primaries: 9))
    try Program.tool(
      "exiftool -overwrite_original -n -Orientation=\(orientation.rawValue) -ICC_Profile<=\(profile)", path)
    let photo = try Photo(path: path)
    let region = Box(x: 0.13, y: 0.41, width: 0.3, height: 0.5)
    let target = photo.size.part(region)
    #expect(
      try photo.decode(region, to: target).difference(from: photo.decode(longSide: .max).resampled(region, to: target))
        < 0.2)
  }

  @Test func theCodecsThatTheseTestsUseAreFound() {
    let survey = CodecSurvey()
    #expect(survey.missing == [] && survey.canExport)
    #expect(survey.versions.contains(/FFmpeg \S+, libheif 1\./))
  }
}
