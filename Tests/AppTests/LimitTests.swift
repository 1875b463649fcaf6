import Basics
import Media
import Platform
import TestSupport
import Testing

/// What the program does with files at and past the limits of size and memory.
struct LimitTests {
  let sandbox: Sandbox
  let original: Bitmap

  init() throws {
    sandbox = try Sandbox()
    original = try Sandbox.decodedPortrait()
  }

  @Test func pastALimitTheRefusalIsQuickAndClear() throws {
    try sandbox.picture(as: "png").patch(box: "IHDR", with: "IHDR".utf8 + [0, 0, 0xEA, 0x60, 0, 0, 0xEA, 0x60])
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
    try sandbox.picture(as: "gif").patch(box: "GIF89a", with: "GIF89a".utf8 + [0x68, 0x42, 0x68, 0x42])
    #expect(try sandbox.likeness("decode", sandbox.photos / "a.gif").errors.contains("limit of 250 megapixels"))
  }

  /// Each takes 700 MB to decode, so two at once would pass the cap.
  @Test func largePhotosTakeTurnsHoweverManyJobsThereAre() throws {
    for number in 1...4 {
      let colour = "color=0x\(number)0\(number)0\(number)0:s=11648x8736,format=rgb24"
      let path = sandbox.photos / "\(number).tif"
      try Program.tool(
        "ffmpeg -v error -f lavfi -i", colour, "-frames:v 1 -pix_fmt rgb24 -compression_algo deflate", path)
    }
    let result = try capped(["scan", "\(sandbox.photos)", "--yes"], jobs: 4)
    #expect(result.output.hasSuffix("; 4 analyzed now\n"), "\(result.errors)")
  }

  /// Runs the program with 1.5 GB of memory. Its time has no cap, since that depends on the machine.
  func capped(_ words: [String], jobs: Int = 2) throws -> Program.Result {
    // OpenBLAS reserves memory for each core, which would count against the limit.
    let shell = ["bash", "-c", "ulimit -d 1500000 && OPENBLAS_NUM_THREADS=1 exec \"$@\"", "-", "\(Checkout.binary)"]
    return try Program(shell + words + ["--jobs", "\(jobs)"], environment: sandbox.variables).wait()
  }
}
