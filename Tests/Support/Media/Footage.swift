import Basics
import Foundation
import Media
import Platform

/// Makes small videos with the ffmpeg program, and measures what comes back.
extension Sandbox {
  /// `graph` is a filter graph whose outputs are the streams. `[0]` is a still table and `[1]` a portrait.
  @discardableResult
  package func film(
    _ name: String, seconds: Double, _ graph: String,
    options: String = "-c:v libx264 -preset ultrafast -pix_fmt yuv420p"
  ) throws -> BytePath {
    let path = photos / name
    try MadeFiles.ffmpeg(
      "-framerate 1 -loop 1 -i", Checkout.samples / "things/coffee.jpg", "-i",
      Checkout.samples / "portraits/hopper.jpg",
      "-filter_complex", [graph], "-t \(seconds)", options, to: path)
    return path
  }

  /// Two seconds whose preferred sound track has the tag of Apple's spatial audio, which no decoder takes.
  package func filmWithSpatialAudio(_ name: String, besideAAC: Bool) throws -> BytePath {
    let graph = Self.counter() + ";sine=300" + (besideAAC ? ";sine=440" : "")
    let options = "-c:v libx264 -pix_fmt yuv420p -c:a aac -c:a:0 pcm_mulaw -disposition:a:0 default"
    let path = try film(name, seconds: 2, graph, options: options)
    try path.write(path.contents().replacing("ulaw".utf8, with: "apac".utf8))
    return path
  }

  /// A plain colour that follows from the name. Each tag is one for ffmpeg's `-metadata`.
  package func video(_ name: String, seconds: Int = 1, _ tags: String...) throws {
    let colour = "0x" + sha256(Array(name.utf8)).prefix(6)
    try MadeFiles.ffmpeg(
      "-f lavfi -i color=\(colour):s=32x32:d=\(seconds) -movflags use_metadata_tags",
      tags.flatMap { ["-metadata", $0] }, to: photos / name)
  }

  package static let table = "[0]scale=320:240,setsar=1,fps=30"

  /// A video whose brightness counts its frames: frame n has the grey 20 + 4 × (n mod 50).
  package static func counter(rate: Int = 25, size: String = "64x48") -> String {
    "color=s=\(size):r=\(rate),format=gray,geq=lum='20+4*mod(N,50)'"
  }
}

extension BytePath {
  /// The counter's value in each frame.
  package func frameNumbers() throws -> [Int] {
    try Program.tool(
      "ffmpeg -v error -i", self, "-vsync passthrough -vf crop=8:8,scale=1:1 -pix_fmt gray -f rawvideo -"
    ).bytes
      .map { (Int($0) - 18) / 4 }
  }

  /// Of the left channel, at 48 kHz.
  package func samples() throws -> [Float] {
    let bytes = try Program.tool("ffmpeg -v error -i", self, "-af pan=mono|c0=c0 -ar 48000 -f f32le -").bytes
    return bytes.withUnsafeBytes { Array($0.bindMemory(to: Float.self)) }
  }

  package func probe(_ entries: String) throws -> [String] {
    try Program.tool("ffprobe -v error -of csv=p=0 -show_entries", entries, self).output.split(separator: "\n").map(
      String.init)
  }
}

extension Collection<Float> {
  package var peak: Float { map(abs).max() ?? 0 }
  package var decibels: Float { 10 * log10(reduce(0) { $0 + $1 * $1 } / Float(count)) }
}

extension Bitmap {
  package var meanValue: Double { Double(pixels.reduce(0) { $0 + Int($1) }) / Double(pixels.count) }

  /// The mean difference from 0 to 255 of each pixel from its counterpart. It is infinite for another size.
  package func exactDifference(from other: Bitmap) -> Double {
    guard size == other.size else { return .infinity }
    return Double(zip(pixels, other.pixels).reduce(0) { $0 + abs(Int($1.0) - Int($1.1)) }) / Double(pixels.count)
  }

  /// The mean difference from 0 to 255, after both are brought to one small size.
  package func difference(from other: Bitmap) -> Double {
    let size = PixelSize(side: 24)
    return resampled(to: size).exactDifference(from: other.resampled(to: size))
  }
}

extension Photo {
  package init(path: BytePath) throws { try self.init(reading: path, cancellation: Cancellation()) }

  /// Opens the file and decodes it. Blocks.
  package static func decode(_ path: BytePath, longSide side: Int, cancellation: Cancellation) throws -> Bitmap {
    try open(path, cancellation: cancellation) { try $0.decode(longSide: side) }
  }
}
