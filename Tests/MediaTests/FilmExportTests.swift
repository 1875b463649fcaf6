import Basics
import MediaTestSupport
import Platform
import Testing

@testable import Media

struct FilmExportTests {
  let sandbox: Sandbox

  init() throws { sandbox = try Sandbox() }

  func write(_ export: FilmExport) throws -> BytePath {
    try WriteGuard().write(to: sandbox.home / "out.mp4") { file in
      _ = try export.write(to: file, cancellation: Cancellation()) { _ in }
    }
  }

  @Test func aFilmHasTheShapeOfMostOfItsSeconds() {
    func size(_ videos: [(width: Int, height: Int, length: Double)], photos: [(width: Int, height: Int)] = []) -> [Int]
    {
      let chosen = FilmShape.size(
        for: videos.map { (PixelSize(width: $0.width, height: $0.height), $0.length, false) }
          + photos.map { (PixelSize(width: $0.width, height: $0.height), 3, true) })
      return [chosen.width, chosen.height]
    }
    #expect(size([(480, 360, 8), (1280, 720, 2), (640, 480, 7)]) == [640, 480])
    #expect(size([(1920, 1080, 25), (2160, 3840, 5)]) == [1920, 1080], "one upright video does not turn the film")
    #expect(size([(320, 240, 5), (1080, 1920, 10)]) == [1080, 1920])
    #expect(size([(641, 361, 1)]) == [640, 360])
    #expect(size([(640, 480, 5)], photos: [(4000, 3000)]) == [1440, 1080], "photos stay sharp")
    #expect(size([(1080, 1920, 4)], photos: [(4000, 3000), (4000, 3000)]) == [1920, 1080])
  }

  @Test func thePartsOfAReelAreEquallyLoudAndSilenceStaysSilent() throws {
    let parts = try [0.9, 0.02, 0.0002].map { amplitude in
      let graph = Sandbox.counter() + ";aevalsrc='\(amplitude)*sin(t*5000)':s=44100"
      return FilmPart(path: try sandbox.film("\(amplitude).mp4", seconds: 5, graph), span: 2..<4)
    }
    let samples = try write(FilmExport(parts: parts, evensLoudness: true)).samples()
    let levels = [0, 2, 4].map { samples[($0 * 48000 + 12000)...].prefix(72000).decibels }
    #expect(abs(levels[0] - levels[1]) < 0.5 && (-25 ... -21).contains(levels[0]), "\(levels)")
    #expect(levels[2] < -70)
  }

  @Test func withoutX264AnotherEncoderKeepsThePicturesDetail() throws {
    let path = try sandbox.film("busy.mp4", seconds: 2, "testsrc2=s=640x360:r=30,noise=c0s=12:c0f=t")
    var export = FilmExport(parts: [.init(path: path, span: 0..<2)], evensLoudness: false)
    export.encoders = [VideoEncoder(name: "not installed")] + VideoEncoder.preferred.dropFirst()
    let written = try write(export)
    let megabitsASecond = Double(try FileStatus(written).size) * 8 / 2 / 1e6
    #expect(megabitsASecond > 1.2, "an encoder left to itself gives 0.2")
    #expect(try written.probe("stream=duration").hasOnly { abs((Double($0) ?? 0) - 2) < 0.03 })
  }

  @Test func openH264GetsABitRateThatGrowsWithThePicture() throws {
    let encoder = try #require(VideoEncoder.preferred.first { $0.name == "libopenh264" })
    let rates = [(320, 240), (1920, 1080), (3840, 2160)].compactMap {
      encoder.bitRate(size: PixelSize(width: $0, height: $1), frameRate: 30)
    }
    #expect(rates.map { ($0 / 1e6).rounded() } == [1, 12, 50])
  }

  @Test func partsOfDifferentSizesAndRatesAreJoinedFrameForFrame() throws {
    let slow = try sandbox.film("slow.mkv", seconds: 3, Sandbox.counter(rate: 10, size: "48x64"))
    let fast = try sandbox.film("fast.mp4", seconds: 3, Sandbox.counter(rate: 25, size: "128x96"))
    let parts = [FilmPart(path: slow, span: 2..<3), FilmPart(path: fast, span: 0..<1)]
    let reel = try write(FilmExport(parts: parts, evensLoudness: true))
    let numbers = try reel.frameNumbers()
    let expected = Array(20..<30) + Array(0..<25)
    try #require(numbers.count == expected.count)
    // Encoding twice moves a grey a little.
    let dissolving = numbers.indices.filter { abs(numbers[$0] - expected[$0]) > 1 }
    #expect(dissolving == Array(10..<16), "\(numbers)")
    #expect(dissolving.hasOnly { numbers[$0] < numbers[$0 - 1] }, "the first part fades into the second")
    #expect(try reel.probe("stream=width,height").first == "128,96")
  }

  /// Footage in the film's own colours takes a shorter way to the encoder than other footage.
  @Test(arguments: Orientation.allCases) func bothWaysToTheEncoderGiveTheSamePicture(orientation: Orientation) throws {
    let options = "-c:v libx264 -preset ultrafast -pix_fmt yuv420p -colorspace bt709 -color_primaries bt709"
    let path = try sandbox.film("hd.mp4", seconds: 0.2, Sandbox.table, options: options)
    let stored = try FrameSeeker(path: path, threads: 1).frame(at: 0, cancellation: Cancellation())
    var info = stored.info
    info.orientation = orientation
    info.size = orientation.apply(to: info.size)
    let frame = VideoFrame(time: 0, raw: stored.raw, pixelShape: 1, info: info, converter: stored.converter)
    let frames = try FilmFrames(size: PixelSize(width: 192, height: 144))
    let pictures = try [frames.frame(of: frame), frames.frame(of: frame.bitmap(size: frames.size))].map { planes in
      planes.pointer.pointee.colorspace = stored.raw.pointer.pointee.colorspace
      return try FrameConverter().bitmap(of: planes, size: frames.size)
    }
    #expect(pictures[0].difference(from: pictures[1]) < 3)
  }
}
