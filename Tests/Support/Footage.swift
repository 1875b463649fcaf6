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
    try Program.tool(
      "ffmpeg -v error -y -framerate 1 -loop 1 -i", Checkout.samples / "things/coffee.jpg", "-i",
      Checkout.samples / "portraits/hopper.jpg",
      "-filter_complex", [graph], "-t \(seconds)", options, path)
    return path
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

  package func probe(_ entries: String) throws -> [String] {
    try Program.tool("ffprobe -v error -of csv=p=0 -show_entries", entries, self).output.split(separator: "\n").map(
      String.init)
  }
}

extension Bitmap {
  package var meanValue: Double { Double(pixels.reduce(0) { $0 + Int($1) }) / Double(pixels.count) }

  /// The mean difference from 0 to 255, after both are brought to one small size.
  package func difference(from other: Bitmap) -> Double {
    let size = PixelSize(side: 24)
    return Double(
      zip(resampled(to: size).pixels, other.resampled(to: size).pixels).reduce(0) { $0 + abs(Int($1.0) - Int($1.1)) })
      / (24 * 24 * 3)
  }
}

extension Photo {
  package init(path: BytePath) throws { self = try Photo.open(path, cancellation: Cancellation()) { $0 } }
}
