import Basics
import Media
import Platform
import TestSupport
import Testing

/// Videos as phones, camcorders and careless joins leave them.
struct OddVideoTests {
  let sandbox: Sandbox

  init() throws { sandbox = try Sandbox() }

  func export(_ path: BytePath, _ span: Range<Double>) throws -> BytePath {
    let target = sandbox.home / "clip.mp4"
    try? FileSystem.remove(target)
    let result = try sandbox.likeness("clip", path, "--from", span.lowerBound, "--to", span.upperBound, "-o", target)
    try #require(result.status == 0, "\(result.errors)")
    return target
  }

  @Test(arguments: ["motion.mp4", "motion.mkv"])
  func aLargerTrackOfStillsIsPassedOver(name: String) throws {
    let stills = "color=red:s=640x480:r=25,trim=end_frame=4"
    let path = try sandbox.film(name, seconds: 3, stills + ";" + Sandbox.counter())
    #expect(try VideoInfo.describe(path).info.size == PixelSize(width: 64, height: 48))
    #expect(try export(path, 0..<3).frameNumbers() == (0..<75).map { $0 % 50 })
  }

  @Test func theSoundTrackThatDecodesIsUsed() throws {
    let path = try sandbox.filmWithSpatialAudio("iphone.mov", besideAAC: true)
    #expect(try export(path, 0..<2).samples().peak > 0.05)
  }

  /// The grain makes the last pair too large to be read whole without a reason.
  @Test(arguments: [
    ("mpg", "-c:v mpeg2video -q:v 2 -bf 2", 0, ""), ("mts", "-c:v libx264 -g 20", 0, ""),
    ("mts", "-c:v libx264 -g 20", 5000, ""),
    ("mts", "-c:v libx264 -preset ultrafast -qp 5 -g 20", 0, ",scale=320:240,format=yuv420p,noise=c0s=8:c0f=t"),
  ])
  func recordingsJoinedEndToEndAreOneVideo(ending: String, codec: String, secondClock: Int, grain: String) throws {
    func piece(_ name: String, seconds: Double, tone: String, clock: Int) throws -> [UInt8] {
      let graph = Sandbox.counter() + grain + ";aevalsrc='\(tone)':s=48000"
      let options = "\(codec) -pix_fmt yuv420p -c:a mp2 -output_ts_offset \(clock)"
      return try sandbox.film("\(name).\(ending)", seconds: seconds, graph, options: options).contents()
    }
    let path = sandbox.photos / "joined.\(ending)"
    let first = try piece("first", seconds: 4, tone: "0", clock: 0)
    let second = try piece("second", seconds: 3, tone: "gte(t,1)*sin(t*4000)/2", clock: secondClock)
    try path.write(first + second)
    #expect(grain.isEmpty || first.count + second.count > 4_000_000)
    #expect(abs(try VideoInfo.describe(path).info.duration - 7) < 0.05)

    let seeker = try FrameSeeker(path: path, threads: 2)
    for number in [170, 10, 110, 95, 140] {
      let frame = try seeker.frame(at: Double(number) / 25, cancellation: Cancellation())
      #expect(abs(try frame.bitmap(longSide: 64).meanValue - Double(20 + 4 * (number % 50))) < 3.5, "\(number)")
    }
    let clip = try export(path, 3..<7)
    #expect(try clip.frameNumbers().count == 100)
    let toneStart = try #require(try clip.samples().firstIndex { abs($0) > 0.1 })
    #expect(abs(Double(toneStart) / 48000 - 2) < 0.04)
  }
}
