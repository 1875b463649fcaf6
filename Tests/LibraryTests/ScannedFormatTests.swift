import Basics
import Library
import Media
import Model
import Platform
import TestSupport
import Testing

/// What a scan makes of each format. MediaTests checks the decoding itself.
struct ScannedFormatTests {
  let sandbox: Sandbox
  let original: Bitmap

  init() throws {
    sandbox = try Sandbox()
    original = try Sandbox.decodedPortrait()
  }

  @Test func theFaceIsFoundInEveryFormatWhateverTheFileIsCalled() async throws {
    let endings = ["avif", "bmp", "dng", "gif", "heic", "png", "tif", "webp"]
    for ending in endings {
      try FileSystem.move(sandbox.picture(as: ending, side: 700), to: sandbox.photos / "\(ending).jpg")
    }
    let faces = try await sandbox.scannedLibrary().allFaces(of: nil)
    #expect(faces.map(\.item.path.name.withoutExtension.description).sorted() == endings)
  }

  @Test func aHEICsPreviewStandsInUntilItIsAnalyzed() async throws {
    let size = PixelSize(width: 600, height: 430)
    let original = original.resampled(to: size)
    var grid = HEIFGrid()
    let stale = Orientation.upsideDown.apply(to: original).resampled(to: PixelSize(width: 320, height: 232))
    grid.preview = stale
    try grid.write(original, to: sandbox.photos / "a.heic", in: sandbox)
    let library = sandbox.library()
    try await library.addFolders([sandbox.photos])
    try await library.scan()
    let source = PictureSource.preview(item: try await library.find("")[0].id)
    #expect(try await library.picture(source, size: size).difference(from: stale) < 3)
    try await library.agree()
    try await library.scan()
    #expect(try await library.picture(source, size: size).difference(from: original) < 3)
  }

  @Test func aNameGivenWhileItWasTakenForRAWStays() async throws {
    let former = try #require(try Photo(path: sandbox.greyScan()).formerContentID)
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
