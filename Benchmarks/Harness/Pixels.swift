import Basics
import CFFmpeg
import Foundation
import Media

/// Times the pixel loops that are written by hand, beside libswscale where it can do the same work.
enum Pixels {
  /// The CPU seconds of one call, in each round.
  struct Race: Encodable {
    let name: String
    var ours: [Double] = []
    var theirs: [Double] = []
  }

  private static let rounds = 15

  /// The sizes are those of a scan: a decoded photo becomes the detector's input, a thumbnail and the scene model's input.
  static func scaling() throws -> [Race] {
    let photo = noise(PixelSize(width: 2016, height: 1512))
    let smaller = noise(PixelSize(width: 1008, height: 756))
    let targets = [(photo, 640, 480), (smaller, 320, 240), (smaller, 224, 224), (smaller, 32, 32)]
    let resampling = try targets.map { source, width, height in
      let size = PixelSize(width: width, height: height)
      return try race("Resampling", source, to: size) { source.resampled(to: size) }
    }
    return try resampling + [race("Halving", photo, to: smaller.size) { photo.halved() }]
  }

  /// Returns the CPU seconds that it takes to tone-map a file of little-endian RGB48 pixels once.
  static func toneMapping(of file: BytePath) throws -> Double {
    let source = try Data(contentsOf: URL(fileURLWithPath: file.description))
    let count = source.count / 6
    return cpuSeconds {
      Bitmap(width: count, height: 1) { target in
        source.withUnsafeBytes { bytes in
          if let start = bytes.baseAddress { ToneMap.convert(start, count: count, curve: .hlg, into: target) }
        }
      }
    }
  }

  /// libswscale averages by area, as we do. Its scaler is made outside the timing, which favours it.
  private static func race(_ name: String, _ source: Bitmap, to size: PixelSize, ours: () -> Bitmap) throws -> Race {
    guard
      let scaler = sws_getContext(
        Int32(source.width), Int32(source.height), AV_PIX_FMT_RGB24, Int32(size.width), Int32(size.height),
        AV_PIX_FMT_RGB24, likeness_scale_area, nil, nil, nil)
    else { throw Problem("libswscale cannot scale RGB") }
    defer { sws_freeContext(scaler) }
    func theirs() -> Bitmap {
      // The spare row takes what the vectorized code writes past the end.
      Bitmap(width: size.width, height: size.height + 1) { target in
        source.pixels.withUnsafeBufferPointer { input in
          _ = sws_scale(
            scaler, [input.baseAddress, nil, nil, nil], [Int32(source.width * 3), 0, 0, 0], 0, Int32(source.height),
            [target, nil, nil, nil], [Int32(size.width * 3), 0, 0, 0])
        }
      }
    }
    var race = Race(name: "\(name) \(source.width)×\(source.height) to \(size.width)×\(size.height)")
    for _ in 0..<rounds {
      race.ours.append(cpuSeconds(ours))
      race.theirs.append(cpuSeconds(theirs))
    }
    return race
  }

  private static func noise(_ size: PixelSize) -> Bitmap {
    var random = SeededRandom(seed: 1)
    let pixels = (0..<size.pixelCount * 3).map { _ in UInt8(truncatingIfNeeded: random.next()) }
    return Bitmap(width: size.width, height: size.height, pixels: pixels)
  }

  private static func cpuSeconds(_ work: () -> Bitmap) -> Double {
    let start = clock()
    return withExtendedLifetime(work()) { Double(clock() - start) / Double(CLOCKS_PER_SEC) }
  }
}
