import Basics
import MediaTestSupport
import Platform
import Testing

@testable import Media

struct ClipExportTests {
  let sandbox: Sandbox

  init() throws { sandbox = try Sandbox() }

  func write(_ export: ClipExport) throws -> BytePath {
    try WriteGuard().write(to: sandbox.home / "out.mp4") { file in
      _ = try export.write(to: file, cancellation: Cancellation()) { _ in }
    }
  }

  @Test func aReelHasTheShapeAndSizeOfItsBetterFootage() {
    func size(_ footage: [(width: Int, height: Int, length: Double)]) -> [Int] {
      let chosen = ClipExport.size(for: footage.map { (PixelSize(width: $0.width, height: $0.height), $0.length) })
      return chosen.map { [$0.width, $0.height] } ?? []
    }
    #expect(size([(480, 360, 20), (1280, 720, 3), (640, 480, 7)]) == [1280, 720])
    #expect(size([(1920, 1080, 25), (2160, 3840, 5)]) == [1920, 1080], "one upright video does not turn the reel")
    #expect(size([(320, 240, 20), (1080, 1920, 10)]) == [1080, 1920])
    #expect(size([(641, 361, 1)]) == [640, 360])
  }

  @Test func thePartsOfAReelAreEquallyLoudAndSilenceStaysSilent() throws {
    let parts = try [0.9, 0.02, 0.0002].map { amplitude in
      let graph = Sandbox.counter() + ";aevalsrc='\(amplitude)*sin(t*5000)':s=44100"
      return ClipExport.Part(path: try sandbox.film("\(amplitude).mp4", seconds: 5, graph), span: 2..<4)
    }
    let samples = try write(ClipExport(parts: parts, evensLoudness: true)).samples()
    let levels = [0, 2, 4].map { samples[($0 * 48000 + 12000)...].prefix(72000).decibels }
    #expect(abs(levels[0] - levels[1]) < 0.5 && (-25 ... -21).contains(levels[0]), "\(levels)")
    #expect(levels[2] < -70)
  }

  @Test func withoutX264AnotherEncoderKeepsThePicturesDetail() throws {
    let path = try sandbox.film("busy.mp4", seconds: 2, "testsrc2=s=640x360:r=30,noise=c0s=12:c0f=t")
    var export = ClipExport(parts: [.init(path: path, span: 0..<2)], evensLoudness: false)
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
    let parts = [ClipExport.Part(path: slow, span: 2..<3), ClipExport.Part(path: fast, span: 0..<1)]
    let reel = try write(ClipExport(parts: parts, evensLoudness: true))
    let numbers = try reel.frameNumbers()
    // Encoding twice moves a grey a little.
    #expect(
      numbers.count == 35 && zip(numbers, Array(20..<30) + Array(0..<25)).hasOnly { abs($0 - $1) <= 1 }, "\(numbers)")
    #expect(try reel.probe("stream=width,height").first == "128,96")
  }
}
