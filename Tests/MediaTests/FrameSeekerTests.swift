import Basics
import Foundation
import Media
import MediaTestSupport
import Platform
import Testing

struct FrameSeekerTests {
  let sandbox: Sandbox

  init() throws { sandbox = try Sandbox() }

  func frame(_ path: BytePath, at time: Double) throws -> Bitmap {
    try FrameSeeker(path: path, threads: 2).frame(at: time, cancellation: Cancellation()).bitmap(longSide: 320)
  }

  @Test func turnedStretchedAndHDRVideosLookRight() throws {
    let upright = try frame(sandbox.film("plain.mp4", seconds: 1, Sandbox.table), at: 0)
    let sideways = try sandbox.film("sideways.mp4", seconds: 1, Sandbox.table + ",transpose=cclock")
    try Program.tool("exiftool -overwrite_original -Rotation=90", sideways)
    let narrow = try sandbox.film("narrow.mp4", seconds: 1, "[0]scale=160:240,setsar=2")
    let toHLG =
      ",format=gbrp,zscale=tin=iec61966-2-1:pin=bt709:t=arib-std-b67:p=bt2020:m=bt2020nc:npl=203:r=limited,format=yuv420p10le"
    let hdr = try sandbox.film(
      "hlg.mp4", seconds: 1, Sandbox.table + toHLG,
      options: "-c:v libx265 -preset ultrafast -color_trc arib-std-b67 -colorspace bt2020nc")
    for (path, tolerance) in [(sideways, 4.0), (narrow, 4), (hdr, 12)] {
      let picture = try frame(path, at: 0)
      #expect(
        picture.size == upright.size && picture.difference(from: upright) < tolerance,
        "\(path.name): \(picture.difference(from: upright))")
    }
  }

  @Test(arguments: [
    ("a.mp4", "-c:v libx264 -bf 3 -pix_fmt yuv444p"), ("a.mov", "-c:v libx265 -preset ultrafast -pix_fmt yuv420p"),
    ("a.webm", "-c:v libvpx-vp9 -deadline realtime -pix_fmt yuv420p"),
    ("a.mkv", "-c:v libaom-av1 -cpu-used 8 -usage realtime -pix_fmt yuv420p"),
    ("a.avi", "-c:v mpeg4 -q:v 2"), ("a.mts", "-c:v libx264 -pix_fmt yuv420p"),
    ("a.3gp", "-c:v libx264 -pix_fmt yuv420p"),
  ])
  func seekingGivesTheRealFrameInEveryFormat(name: String, options: String) throws {
    let seeker = try FrameSeeker(
      path: sandbox.film(name, seconds: 10, Sandbox.counter(), options: options + " -g 70"), threads: 2)
    for time in [6.3, 1.0, 9.96, 0, 5.6, 5.59] {
      let frame = try seeker.frame(at: time, cancellation: Cancellation())
      let number = Int(time * 25 + 0.001)
      #expect(abs(frame.time - Double(number) / 25) < 0.002)
      #expect(abs(try frame.bitmap(longSide: 64).meanValue - Double(20 + 4 * (number % 50))) < 3.5, "at \(time)")
    }
    #expect(abs(try seeker.time(stepping: -2, from: 2.8, cancellation: Cancellation()) - 2.72) < 0.002)
  }

  @Test(arguments: [
    ("a.asf", "-c:v wmv2"), ("a.dv", "-c:v dvvideo -pix_fmt yuv420p"), ("a.mxf", "-c:v mpeg2video -pix_fmt yuv420p"),
  ])
  func tapeAndBroadcastFormatsDecode(name: String, options: String) throws {
    let path = try sandbox.film(name, seconds: 1, "color=0x808080:s=720x576:r=25", options: options)
    #expect(try VideoInfo.describe(path).info.duration.rounded() == 1)
    #expect(try abs(frame(path, at: 0.5).meanValue - 128) < 4)
  }
}
