import Basics
import Foundation
import Library
import Media
import Model
import Platform
import TestSupport
import Testing

/// Files that change, or cannot be read for a while.
struct UnsteadyFileTests {
  let sandbox: Sandbox

  init() throws { sandbox = try Sandbox() }

  /// The files are listed and read, as after an interrupted scan, but not analyzed.
  func readLibrary() async throws -> PhotoLibrary {
    let library = sandbox.library()
    try await library.addFolders([sandbox.photos])
    try await library.scan()
    try await library.agree()
    return library
  }

  /// With the same size and time, so that no listing can tell.
  func secretlyReplace(_ path: BytePath, with sample: String) throws {
    let bytes = try (Checkout.samples / sample).contents()
    try Program.tool("cp -p", path, sandbox.home / "time")
    try Data(bytes + repeatElement(0, count: FileStatus(path).size - bytes.count)).write(to: path.fileURL)
    try Program.tool("touch -r", sandbox.home / "time", path)
  }

  func addCupAndCopy() throws -> BytePath {
    let bytes = try (Checkout.samples / "things/coffee.jpg").contents() + repeatElement(0, count: 99999)
    for name in ["a.jpg", "copy.jpg"] { try (sandbox.photos / name).write(bytes) }
    return sandbox.photos / "a.jpg"
  }

  @Test func aFileReplacedBetweenReadingAndAnalysisLendsItsCopyNoFace() async throws {
    let path = try addCupAndCopy()
    let library = try await readLibrary()
    try secretlyReplace(path, with: "portraits/hopper.jpg")
    #expect(try await library.scan() == 2)
    #expect(try await library.allFaces(of: nil).map(\.item.path) == [path])
  }

  @Test func aThumbnailMadeFromAReplacedFileIsNotKept() async throws {
    let path = try addCupAndCopy()
    let library = try await readLibrary()
    let source = PictureSource.preview(item: try await library.find("")[0].id)
    try secretlyReplace(path, with: "portraits/hopper.jpg")
    _ = try await library.picture(source, size: PixelSize(side: 99))
    try await library.scan()
    let cup = try Photo(path: sandbox.photos / "copy.jpg").decode(longSide: 99)
    #expect(try await library.picture(source, size: PixelSize(side: 99)).difference(from: cup) < 5)
  }

  @Test(arguments: [EACCES, EIO, ENOMEM], [false, true])
  func aReadErrorSparesTheHealthyCopyAndIsTriedAgain(code: Int32, wasRead: Bool) async throws {
    for name in ["bad.jpg", "copy.jpg"] { try sandbox.add("portraits/hopper.jpg", as: name) }
    try sandbox.film("bad.mp4", seconds: 5, "testsrc2=s=64x48")
    if wasRead { await (try readLibrary()).close() }
    let faults: [String: any CustomStringConvertible] = ["READ_OF": "/bad.", "READ_ERROR": code]
    let first = try sandbox.likeness(faults: faults, ["scan", "\(sandbox.photos)", "--yes"])
    #expect(first.output.contains("with 1 face") && first.output.contains("2 failed"), "\(first.errors)")
    #expect(first.errors.contains("bad.mp4: \(String(cString: strerror(code)))"))
    #expect(
      try sandbox.likeness("scan").output.split(separator: "\n").last
        == "1 photo and 1 video, with 1 face of 0 people and 1 other; 1 analyzed now")
  }

  @Test func aMissingCodecIsTriedAgain() throws {
    try sandbox.picture(as: "heic")
    try sandbox.film("v.mp4", seconds: 1, Sandbox.table)
    let first = try sandbox.likeness(faults: ["NO_CODECS": 1], ["scan", "\(sandbox.photos)", "--yes"])
    #expect(
      first.errors.contains("a.heic: libheif has no decoder") && first.errors.contains("v.mp4: this FFmpeg has no"))
    #expect(
      try sandbox.likeness("scan").output
        == "1 photo and 1 video, with 1 face of 0 people and 1 other; 2 analyzed now\n")
  }

  @Test func aPhotoThatThereIsNoMemoryForIsTriedAgain() throws {
    try sandbox.add("portraits/hopper.jpg")
    let large = sandbox.photos / "large.tif"
    try Program.tool(
      "ffmpeg -v error -f lavfi -i color=s=14000x14000 -frames:v 1 -pix_fmt gray -compression_algo deflate", large)
    // OpenBLAS reserves memory for each core, which would count against the limit.
    let shell = ["bash", "-c", "ulimit -d 1200000 && OPENBLAS_NUM_THREADS=1 exec \"$@\"", "-", "\(Checkout.binary)"]
    let first = try Program(shell + ["scan", "\(sandbox.photos)", "--yes", "-j", "1"], environment: sandbox.variables)
      .wait()
    #expect(first.status == 0 && first.errors.contains("large.tif: there is not enough memory"), "\(first.errors)")
    #expect(try sandbox.likeness("scan").output.hasSuffix("; 1 analyzed now\n"))
  }

  @Test func aSidecarThatCouldNotBeReadIsTriedAgain() throws {
    let tags = try TagTests()
    try tags.tag(tags.twoPeople() + ".xmp", as: "mwg")
    let faults: [String: any CustomStringConvertible] = ["READ_OF": ".xmp", "READ_ERROR": EIO]
    let first = try tags.sandbox.likeness(faults: faults, ["scan", "\(tags.sandbox.photos)", "--yes"])
    #expect(first.output.hasSuffix("1 analyzed now, 1 failed\n"))
    #expect(try tags.sandbox.likeness("scan").output.hasSuffix("; 0 analyzed now\n"))
    #expect(try tags.sandbox.likeness("people").output.contains("Left"))
  }
}
