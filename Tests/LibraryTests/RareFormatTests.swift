import Basics
import Library
import Media
import Platform
import TestSupport
import Testing

struct RareFormatTests {
  static let sample = "portraits/collins.jpg"
  let sandbox: Sandbox
  let original: Bitmap

  init() throws {
    sandbox = try Sandbox()
    original = try Photo(path: Checkout.samples / Self.sample).decode(longSide: .max)
  }

  static func make(_ ending: String, in sandbox: Sandbox) throws -> BytePath {
    let path = sandbox.photos / "a.\(ending)"
    switch ending {
    case "jxl":
      // A later cjxl would compress the sample's tags, and exiftool could then not change them.
      let bare = sandbox.home / "bare.ppm"
      try Program.tool("ffmpeg -v error -y -i", Checkout.samples / sample, bare)
      try Program.tool("cjxl --quiet -e 2 -d 1", bare, path)
    case "psd":
      let picture = try Photo(path: Checkout.samples / sample).decode(longSide: .max)
      let sides = [picture.height, picture.width].flatMap { side -> [UInt8] in
        [0, 0, UInt8(side >> 8), UInt8(side & 255)]
      }
      var bytes = Array("8BPS".utf8)
      bytes += [0, 1, 0, 0, 0, 0, 0, 0, 0, 3]
      bytes += sides + [0, 8, 0, 3]
      // Three empty sections, and the number of no compression.
      bytes += repeatElement(0, count: 14)
      for channel in 0..<3 {
        bytes += stride(from: channel, to: picture.pixels.count, by: 3).map { picture.pixels[$0] }
      }
      try path.write(bytes)
    default: try sandbox.convert(sample, to: "a.\(ending)", "-pix_fmt rgb24 -format \(ending)")
    }
    return path
  }

  @Test(arguments: ["jxl", "psd", "jp2", "j2k"]) func aRarePictureIsReadWhateverItIsCalled(ending: String) throws {
    let path = sandbox.photos / "misnamed.jpg"
    try FileSystem.move(Self.make(ending, in: sandbox), to: path)
    #expect(try Photo(path: path).size == original.size)
    #expect(try Photo(path: path).decode(longSide: .max).difference(from: original) < 4)
  }

  @Test(arguments: ["jxl", "psd", "jp2"]) func itsTagsAreReadAndLeaveItsContentID(ending: String) throws {
    let path = try Self.make(ending, in: sandbox)
    let id = try Photo(path: path).contentID
    try Program.tool(
      "exiftool -m -overwrite_original -XMP:Rating=3", ["-EXIF:DateTimeOriginal=2001:02:03 04:05:06"], path)
    let photo = try Photo(path: path)
    #expect(photo.contentID == id)
    #expect(photo.exif.original?.description == "2001-02-03T04:05:06")
    #expect(photo.xmp?.firstRange(of: "Rating".utf8) != nil)
  }

  func greyScan() throws -> BytePath {
    let path = try sandbox.convert(Self.sample, to: "scan.tif", "-pix_fmt gray16le -compression_algo raw")
    try Program.tool("exiftool -overwrite_original -Make=Canon", ["-Model=Canon EOS 6D"], path)
    return path
  }

  @Test func aGreyTIFFThatNamesACameraIsNotDeveloped() throws {
    let grey = try Photo(path: sandbox.convert(Self.sample, to: "grey.png", "-pix_fmt gray")).decode(longSide: .max)
    #expect(try Photo(path: greyScan()).decode(longSide: .max).difference(from: grey) < 1)
  }

  @Test func aNameGivenWhileItWasTakenForRAWStays() async throws {
    let former = try #require(try Photo(path: greyScan()).formerContentID)
    let names = """
      {"format": "likeness-names", "version": 1, "people": [{"id": "p1", "name": "Eileen"}],
       "faces": [{"content": "\(former)", "box": [0, 0, 1, 1], "person": "p1", "status": "confirmed", "added": "present"}]}
      """
    try (sandbox.home / "names.json").write(names.utf8)
    _ = try await sandbox.library().importNames(from: sandbox.home / "names.json")
    #expect(try await sandbox.scannedLibrary().find("Eileen").count == 1)
  }

  @Test func noLibraryPrintsLinesOfItsOwn() throws {
    // The preview is too small to use, so the sensor is decoded, and libjpeg warns of the bytes before its last marker.
    let small = original.resampled(to: PixelSize(side: 200))
    try (sandbox.photos / "a.dng").write(small.dng(lossySensor: small.jpeg().dropLast(900) + [0xFF, 0xD9]))
    try (sandbox.photos / "a.dng.xmp").write("<rdf:RDF><a></b></rdf:RDF>".utf8)
    let errors = try sandbox.likeness("scan", sandbox.photos, "--yes").errors
    #expect(errors == "likeness: cannot read \(sandbox.photos)/a.dng.xmp: its XMP is not well-formed\n")
  }

  @Test func asfDVAndMXFAreRead() async throws {
    let options = [
      "a.asf": "-c:v wmv2", "b.dv": "-c:v dvvideo -pix_fmt yuv420p", "c.mxf": "-c:v mpeg2video -pix_fmt yuv420p",
    ]
    for (name, codec) in options {
      try Program.tool("ffmpeg -v error -f lavfi -i testsrc=s=720x576:r=25:d=1", codec, sandbox.photos / name)
    }
    let library = try await sandbox.scannedLibrary()
    #expect(try await library.summary().failed == [])
    #expect(try await library.find("is:video").map { $0.duration.rounded() } == [1, 1, 1])
  }

  @Test func mediaThatCannotBeReadIsListedWithItsCause() async throws {
    for name in ["a.xcf", "b.tga", "c.braw", "d.jxl", "e.psd", "f.jp2", "notes.md"] {
      try (sandbox.photos / name).write("some other bytes".utf8)
    }
    try (sandbox.photos / "g.psb").write(Array("8BPS".utf8) + [0, 2] + repeatElement(1, count: 40))
    let failed = try await sandbox.scannedLibrary().summary().failed
    #expect(failed.map(\.path.fileExtension) == ["xcf", "tga", "braw", "jxl", "psd", "jp2", "psb"])
    #expect(failed.hasOnly { $0.reason.contains("supported kind") || $0.reason.contains("PSB") })
  }
}
