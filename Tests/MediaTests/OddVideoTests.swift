import Basics
import Foundation
import Media
import MediaTestSupport
import Platform
import Testing

/// Videos as phones, camcorders and careless joins leave them.
struct OddVideoTests {
  let sandbox: Sandbox

  init() throws { sandbox = try Sandbox() }

  func export(_ path: BytePath, _ span: Range<Double>) throws -> BytePath {
    let target = sandbox.home / "clip.mp4"
    try? FileSystem.remove(target)
    let export = FilmExport(parts: [FilmPart(path: path, span: span)], evensLoudness: false)
    return try WriteGuard().write(to: target) { _ = try export.write(to: $0, cancellation: Cancellation()) { _ in } }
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

  /// The width of 320 makes a pair too large to be read whole without a reason.
  @Test(arguments: [
    ("mpg", "-c:v mpeg2video -q:v 1 -bf 2", 0, 160), ("mts", "-c:v libx264 -g 20", 0, 64),
    ("mts", "-c:v libx264 -g 20", 5000, 64), ("mts", "-c:v libx264 -preset ultrafast -qp 5 -g 20", 0, 320),
  ])
  func recordingsJoinedEndToEndAreOneVideo(ending: String, codec: String, secondClock: Int, width: Int) throws {
    func piece(_ name: String, seconds: Double, tone: String, clock: Int) throws -> [UInt8] {
      let graph = Sandbox.counter() + ",scale=\(width):-2,format=yuv420p,noise=c0s=8:c0f=t;aevalsrc='\(tone)':s=48000"
      let options = "\(codec) -pix_fmt yuv420p -c:a mp2 -output_ts_offset \(clock)"
      return try sandbox.film("\(name).\(ending)", seconds: seconds, graph, options: options).contents()
    }
    let path = sandbox.photos / "joined.\(ending)"
    let first = try piece("first", seconds: 4, tone: "0", clock: 0)
    let second = try piece("second", seconds: 3, tone: "gte(t,1)*sin(t*4000)/2", clock: secondClock)
    try path.write(first + second)
    #expect(width < 320 || first.count + second.count > 4_000_000)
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

  func frame(_ path: BytePath, at time: Double, longSide: Int = 320) throws -> Bitmap {
    try FrameSeeker(path: path, threads: 2).frame(at: time, cancellation: Cancellation()).bitmap(longSide: longSide)
  }

  /// After a second of 320×180 the picture turns upright, or its pixels turn narrow.
  @Test(arguments: [("180x320", 1.0, 101), ("320x180", 0.5, 160)])
  func aFrameOfAnotherShapeStaysInProportion(size: String, pixelShape: Double, expectedWidth: Int) throws {
    let options = "-c:v libx264 -pix_fmt yuv420p"
    let wide = try sandbox.film("a.mts", seconds: 1, "color=white:s=320x180", options: options)
    let other = try sandbox.film("b.mts", seconds: 1, "color=white:s=\(size),setsar=\(pixelShape)", options: options)
    let path = sandbox.photos / "both.mts"
    try path.write(wide.contents() + other.contents())
    for video in [path, try export(path, 0..<2)] {
      #expect(try frame(video, at: 0.5).meanValue > 250)
      #expect(abs(try frame(video, at: 1.5).meanValue / 255 * 320 - Double(expectedWidth)) < 3)
    }
  }

  @Test(arguments: ["smpte432", "bt2020"]) func wideColoursAreBroughtIntoSRGB(primaries: String) throws {
    let widen = "zscale=tin=iec61966-2-1:pin=bt709:t=iec61966-2-1:p=\(primaries):m=bt709:r=limited"
    let path = try sandbox.film(
      "wide.mp4", seconds: 1, "color=0xD03020:s=64x64,format=gbrp,\(widen),format=yuv420p",
      options: "-c:v libx264 -color_primaries \(primaries) -colorspace bt709 -color_trc iec61966-2-1")
    for video in [path, try export(path, 0..<1)] {
      let colour = try frame(video, at: 0).pixels.prefix(3).map(Int.init)
      #expect(zip(colour, [0xD0, 0x30, 0x20]).hasOnly { abs($0 - $1) <= 7 }, "\(colour)")
    }
  }

  /// H.264 and MPEG-2 mark each frame as interlaced. For the last codec only the container says so.
  @Test(arguments: [
    ("tape.mts", "-c:v libx264 -flags +ildct+ilme -top 1"), ("tape.mpg", "-c:v mpeg2video -flags +ildct+ilme -top 0"),
    ("tape.mkv", "-c:v huffyuv -pix_fmt yuv422p -field_order tt"),
  ])
  func interlacedVideoShowsNoCombs(name: String, options: String) throws {
    let bar = "color=s=320x240:r=50,format=gray,geq=lum='255*lt(abs(X-40-N*4),20)',tinterlace=interleave_top"
    let path = try sandbox.film(name, seconds: 2, bar + ",format=yuv420p", options: options)
    for video in [path, try export(path, 0..<1.5)] {
      let picture = try frame(video, at: 1)
      let row = picture.width * 3
      let teeth = (100 * row..<140 * row).count { abs(Int(picture.pixels[$0]) - Int(picture.pixels[$0 + row])) > 100 }
      #expect(teeth == 0 && picture.meanValue > 20, "\(video.name)")
    }
  }

  @Test(arguments: [("5.1", "ac3", 0.95), ("7.1", "flac", 0.95), ("stereo", "pcm_f32le", 2)])
  func loudSoundIsMixedDownWithoutClipping(layout: String, codec: String, amplitude: Double) throws {
    let loud = "aevalsrc='\(amplitude)*sin(t*2000)':c=\(layout):s=48000"
    let options = "-c:v libx264 -pix_fmt yuv420p -c:a \(codec)"
    let path = try sandbox.film("loud.mkv", seconds: 1, Sandbox.table + ";" + loud, options: options)
    let middle = try export(path, 0..<1).samples()[10000..<40000]
    #expect((0.5..<1).contains(middle.peak))
    // A sine's peak is 3 dB above its mean, and a clipped one's is less.
    #expect(abs(20 * log10(middle.peak) - middle.decibels - 3) < 0.4)
  }

  @Test func anInterlacedExportKeepsTheDetailOfBothFields() throws {
    let fine = "color=s=320x240:r=25,format=gray,geq=lum='255*eq(mod(Y,8),1)',format=yuv420p,setfield=tff"
    let path = try sandbox.film("tape.mts", seconds: 1, fine, options: "-c:v libx264 -qp 5 -flags +ildct+ilme")
    // The lines lie in the lower field alone.
    #expect(try abs(frame(export(path, 0..<1), at: 0.5).meanValue - 255 / 8) < 3)
  }
}
