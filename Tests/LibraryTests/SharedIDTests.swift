import Basics
import Library
import Media
import Model
import Platform
import TestSupport
import Testing

/// Files whose first picture, or whose sampled parts, are the same.
struct SharedIDTests {
  let sandbox: Sandbox
  let coffee = Checkout.samples / "things/coffee.jpg"

  init() throws { sandbox = try Sandbox() }

  /// Writes `a` and `b`, which differ only past what their content ID covers, and returns their paths.
  func twoFiles(_ kind: String) throws -> (a: BytePath, b: BytePath) {
    let ending = ["motion photo": "jpg", "motion HEIC": "heic", "animation": "png", "pages": "tif", "sensor": "dng"][
      kind]
    let (a, b) = (sandbox.photos / "a.\(ending ?? "mp4")", sandbox.photos / "b.\(ending ?? "mp4")")
    switch kind {
    case "motion photo":
      try a.write(coffee.contents())
      try b.write(coffee.contents() + (Checkout.samples / "videos/visit.mp4").contents())
    case "motion HEIC":
      try Program.tool("heif-enc", coffee, "-o", a)
      try b.write(a.contents() + [0, 0, 0, 13] + "mpvdvideo".utf8)
    case "animation":
      try Program.tool("ffmpeg -v error -f lavfi -i testsrc=s=64x48:r=2:d=2 -f apng", b)
      try Program.tool("ffmpeg -v error -f lavfi -i testsrc=s=64x48:r=2:d=1 -f apng", a)
    case "pages":
      for (path, shade) in [(a, 50), (b, 200)] { try path.write(Bitmap.tiff(pagesOfShades: [120, shade])) }
    case "sensor":
      let raw = try Photo.decode(coffee, longSide: .max, cancellation: Cancellation()).dng()
      try a.write(raw)
      try b.write(raw.dropLast() + [1])
    default:
      try Program.tool(
        "ffmpeg -v error -f lavfi -i testsrc2=s=320x240:d=2,noise=alls=40:allf=t -qp 8 -preset ultrafast", a)
      var bytes = try a.contents()
      bytes[bytes.count / 2] ^= 1
      try b.write(bytes)
    }
    return (a, b)
  }

  @Test(arguments: ["motion photo", "motion HEIC", "animation", "pages", "sensor", "video"])
  func theyAreTwoItemsWhileATrueCopyIsOne(kind: String) async throws {
    let (a, b) = try twoFiles(kind)
    let copy = sandbox.photos / "copy" / b.name
    try copy.write(b.contents())
    let library = try await sandbox.scannedLibrary()
    let ids = try await [library.item(at: a), library.item(at: b), library.item(at: copy)]
    #expect(ids[0] != ids[1] && ids[1] == ids[2])
    #expect(try await library.scan() == 0)
    try sandbox.likeness("export", "-o", sandbox.home / "out")
    #expect(try Set((sandbox.home / "out").filesBelow().map { try $0.contents() }) == [a.contents(), b.contents()])
  }

  @Test(arguments: ["motion photo", "video"]) func eachKeepsItsOwnDecisionsThroughAWipeAndAnImport(kind: String)
    async throws
  {
    let (a, b) = try twoFiles(kind)
    let aside = sandbox.home / a.name
    try FileSystem.move(a, to: aside)
    let library = try await sandbox.scannedLibrary()
    try await library.correct(.album(.add(.files([b]), to: "First")))
    try FileSystem.move(aside, to: a)
    try await library.scan()
    try await library.correct(.pick(.files([a]), .rate(4)))
    func decided() async throws -> [String] { try await [library.stems("album:first"), library.stems("rating:4")] }
    #expect(try await decided() == ["b", "a"])

    // Another library meets the two in the other order.
    let names = sandbox.home / "names.json"
    _ = try await library.exportNames(to: names, replacing: false)
    try await library.wipe(everything: true)
    try FileSystem.move(b, to: aside)
    _ = try await sandbox.scannedLibrary()
    try FileSystem.move(aside, to: b)
    try await library.scan()
    _ = try await library.importNames(from: names)
    #expect(try await decided() == ["b", "a"])

    try FileSystem.remove(a)
    try await library.wipe(everything: false)
    try await library.scan()
    #expect(try await decided() == ["b", ""])
  }

  @Test(arguments: [false, true]) func whatWasDecidedAboutBothAsOneItemStaysWithBoth(isWiped: Bool) async throws {
    let (a, b) = try twoFiles("motion photo")
    let withVideo = try b.contents()
    try b.write(a.contents())
    let library = try await sandbox.scannedLibrary()
    try await library.correct(.album(.add(.files([a]), to: "Trip")))
    try await library.correct(.addFace(item: library.item(at: a), box: nil, to: .newPerson(name: "Anna")))
    try b.write(withVideo)
    if isWiped { try await library.wipe(everything: false) }
    _ = try await sandbox.scannedLibrary()
    #expect(try await library.summary().photos == 2)
    #expect(try await library.stems("album:trip Anna") == "a b")
  }
}
