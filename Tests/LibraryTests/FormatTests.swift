import Basics
import Library
import Media
import Platform
import TestSupport
import Testing

struct FormatTests {
  static let sample = "portraits/collins.jpg"
  let sandbox: Sandbox
  let original: Bitmap

  init() throws {
    sandbox = try Sandbox()
    original = try Photo(path: Checkout.samples / Self.sample).decode(longSide: .max)
  }

  /// With `isSideways`, it is stored so that EXIF orientation 6 turns it upright.
  static func make(_ ending: String, in sandbox: Sandbox, isSideways: Bool = false, side: Int = 512) throws -> BytePath
  {
    let path = sandbox.photos / "a.\(ending)"
    let filter = "-vf scale=\(side):\(side)" + (isSideways ? ",transpose=cclock" : "")
    switch ending {
    case "heic", "avif":
      let source = try sandbox.convert(sample, to: "source.png", filter)
      try Program.tool("heif-enc", ending == "avif" ? "-A -p speed=9" : "", "-o", path, source)
      try FileSystem.remove(source)
    case "dng":
      let picture = try Photo(path: Checkout.samples / sample).decode(longSide: .max).limited(toLongSide: side)
      try path.write(picture.resampled(to: PixelSize(side: side)).dng())
    default: try sandbox.convert(sample, to: "a.\(ending)", filter + (ending == "tif" ? " -pix_fmt rgb24" : ""))
    }
    return path
  }

  @Test(arguments: ["png", "webp", "tif", "gif", "bmp", "heic", "avif", "dng"])
  func everyFormatIsKnownByItsContent(ending: String) async throws {
    let path = sandbox.photos / "misnamed.jpg"
    try FileSystem.move(Self.make(ending, in: sandbox, side: 700), to: path)
    #expect(try Photo(path: path).decode(longSide: 700).difference(from: original) < 5)
    #expect(try await sandbox.scannedLibrary().summary().faces == 1)
  }

  @Test(arguments: ["png", "webp", "tif"]) func anOrientationTagTurnsItAndKeepsItsContentID(ending: String) throws {
    let path = try Self.make(ending, in: sandbox, isSideways: true)
    let id = try Photo(path: path).contentID
    try Program.tool("exiftool -overwrite_original -n -EXIF:Orientation=6 -XMP:Rating=3", path)
    let photo = try Photo(path: path)
    #expect(try photo.decode(longSide: 512).difference(from: original) < 5 && photo.contentID == id && photo.xmp != nil)
  }

  /// Overwrites the start of the first box of this type, and keeps every offset.
  func patch(_ path: BytePath, box: String, with replacement: [UInt8]) throws {
    var bytes = try path.contents()
    let start = try #require(bytes.firstRange(of: box.utf8)).lowerBound
    bytes.replaceSubrange(start..<start + replacement.count, with: replacement)
    try path.write(bytes)
  }

  @Test func aHEICIsTurnedOnce() throws {
    let path = try Self.make("heic", in: sandbox, isSideways: true)
    // Not every heif-enc writes a turn, so one takes the place of a property that can be spared.
    try patch(path, box: "pixi", with: "irot".utf8 + [3])
    try Program.tool("exiftool -overwrite_original -n -EXIF:Orientation=6", path)
    #expect(try Program.tool("exiftool -s3 -n -EXIF:Orientation", path).output == "6\n")
    #expect(try Photo(path: path).decode(longSide: 512).difference(from: original) < 5)
  }

  @Test func aReferenceWithSeveralTargetsDoesNoHarm() throws {
    let path = sandbox.photos / "a.heic"
    try Program.tool("heif-enc -t 64 -o", path, Checkout.samples / Self.sample)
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

  @Test func pastALimitTheRefusalIsQuickAndClear() throws {
    try patch(Self.make("png", in: sandbox), box: "IHDR", with: "IHDR".utf8 + [0, 0, 0xEA, 0x60, 0, 0, 0xEA, 0x60])
    var jpeg = try Bitmap(width: 8, height: 8).jpeg()
    let frame = try #require(jpeg.firstRange(of: [0xFF, 0xC0])).lowerBound
    jpeg.replaceSubrange(frame + 5..<frame + 9, with: [0xEA, 0x60, 0xEA, 0x60])
    try (sandbox.photos / "b.jpg").write(jpeg)
    for name in ["c", "d", "e"] { try (sandbox.photos / "\(name).jpg").write(Bitmap(width: 8, height: 8).jpeg()) }
    try (sandbox.photos / "c.xmp").write(("<rdf:RDF>" + String(repeating: "<a>", count: 100_000)).utf8)
    try Program.tool("truncate -s 20M", sandbox.photos / "d.xmp")
    try Program.tool("truncate -s 2G", sandbox.photos / "e.jpg")
    let result = try capped(["scan", "\(sandbox.photos)", "--yes"])
    let causes = [
      "a.png: it claims 60000×60000", "b.jpg: it claims", "limit of 100", "limit of 16.0 MB", "limit of 1.0 GB",
    ]
    #expect(result.status == 0 && causes.hasOnly(result.errors.contains), "\(result.errors)")
  }

  @Test func twoHundredMegapixelsAreWithinTheLimits() throws {
    try (sandbox.photos / "large.jpg").write(original.resampled(to: PixelSize(side: 14200)).jpeg(quality: 50))
    #expect(try capped(["scan", "\(sandbox.photos)", "--yes"]).output.contains("with 1 face"))
  }

  @Test func aPNGJustWithinTheLimitIsDecodedAndAGIFPastItsOwnIsRefusedByName() throws {
    let script = """
      import struct, sys, zlib
      def chunk(kind, body):
          return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
      header = chunk(b"IHDR", struct.pack(">IIBBBBB", 20000, 20000, 1, 0, 0, 0, 0))
      rows = chunk(b"IDAT", zlib.compress((b"\\0" + b"\\xff" * 1250 + b"\\0" * 1250) * 20000))
      open(sys.argv[1], "wb").write(b"\\x89PNG\\r\\n\\x1a\\n" + header + rows + chunk(b"IEND", b""))
      """
    try Program.tool("python3 -c", [script], sandbox.photos / "a.png")
    #expect(abs(try Photo(path: sandbox.photos / "a.png").decode(longSide: 100).meanValue - 127.5) < 1)
    try patch(Self.make("gif", in: sandbox), box: "GIF89a", with: "GIF89a".utf8 + [0x68, 0x42, 0x68, 0x42])
    #expect(try sandbox.likeness("decode", sandbox.photos / "a.gif").errors.contains("limit of 250 megapixels"))
  }

  @Test(arguments: ["gray", "gray16be", "ya8", "pal8", "rgb48be", "rgba", "rgba64be", "rgb24 -flags +ildct"])
  func everyKindOfPNGHasItsColoursAndIsWhiteWhereItIsTransparent(kind: String) throws {
    let clearTop = "-vf format=rgba,geq=r='r(X,Y)':g='g(X,Y)':b='b(X,Y)':a='255*gte(Y,64)'"
    let path = try sandbox.convert(Self.sample, to: "a.png", "\(clearTop) -pix_fmt \(kind)")
    let rgba = try Program.tool("ffmpeg -v error -i", path, "-pix_fmt rgba -f rawvideo -").bytes
    let onWhite = rgba.chunks(of: 4).flatMap { $0[3] == 0 ? [255, 255, 255] : $0.prefix(3) }
    let expected = Bitmap(width: original.width, height: original.height, pixels: onWhite)
    #expect(try Photo(path: path).decode(longSide: 512).difference(from: expected) < 1)
  }

  /// Each takes 700 MB to decode, so two at once would pass the cap.
  @Test func largePhotosTakeTurnsHoweverManyJobsThereAre() throws {
    for number in 1...4 {
      let colour = "color=0x\(number)0\(number)0\(number)0:s=11648x8736"
      let path = sandbox.photos / "\(number).tif"
      try Program.tool(
        "ffmpeg -v error -f lavfi -i", colour, "-frames:v 1 -pix_fmt rgb24 -compression_algo deflate", path)
    }
    let result = try capped(["scan", "\(sandbox.photos)", "--yes"], jobs: 4)
    #expect(result.output.hasSuffix("; 4 analyzed now\n"), "\(result.errors)")
  }

  /// Runs the program with 1.5 GB of memory. Its time has no cap, since that depends on the machine.
  func capped(_ words: [String], jobs: Int = 2) throws -> Program.Result {
    let shell = ["bash", "-c", "ulimit -d 1500000 && exec \"$@\"", "-", "\(Checkout.binary)"]
    return try Program(shell + words + ["--jobs", "\(jobs)"], environment: sandbox.variables).wait()
  }
}
