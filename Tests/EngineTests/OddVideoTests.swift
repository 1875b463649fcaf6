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
}
