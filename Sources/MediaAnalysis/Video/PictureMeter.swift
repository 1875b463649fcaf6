import Basics
import Foundation

/// What was measured in one frame.
struct Sample: Sendable {
  struct Faces: Sendable {
    /// The share of the picture that the largest face takes.
    var area = 0.0
    /// The fastest face's speed, in its own widths a second.
    var speed = 0.0
    var bestQuality = 0.0
  }

  let time: Double
  /// The share of the picture that moved on its own.
  var motion = 0.0
  /// How abruptly the camera moved, in picture widths.
  var shake = 0.0
  /// How far the colours are from those of the last seconds, from 0 to 1.
  var novelty = 0.0
  /// 0 for a black, blown-out, flat or blurred picture; 1 for any decent one.
  var quality = 0.0
  var sharpness = 0.0
  /// Most of the picture was replaced at once: a cut, or wild movement.
  var isJump = false
  /// Nil where faces were not looked for.
  var faces: Faces?
}

/// Measures each sampled frame, alone and against the ones before.
struct PictureMeter {
  private static let side = 160
  /// How long "the last seconds" are.
  private static let memory = 8.0

  /// The last frame's colours on a 4×4 grid, from 0 to 1.
  private(set) var look: [Double] = []
  private var usualLook: [Double] = []
  private var previous: (picture: GreyPicture, time: Double, shift: SIMD2<Int>)?

  mutating func measure(_ picture: Bitmap, at time: Double) -> Sample {
    let small = picture.resampled(to: picture.size.fitted(in: PixelSize(side: Self.side)))
    let grey = GreyPicture(small)
    let lastLook = look
    look = small.resampled(to: PixelSize(side: 4)).pixels.map { Double($0) / 255 }
    var sample = Sample(time: time)
    sample.sharpness = grey.sharpness
    let mean = grey.mean
    let contrast = grey.contrast
    sample.quality =
      ramp(mean, 6, 32) * (1 - ramp(mean, 240, 252)) * ramp(contrast, 3, 14) * ramp(sample.sharpness, 5, 24)

    var shift = SIMD2<Int>.zero
    if let previous {
      shift = grey.shift(since: previous.picture)
      sample.motion = grey.change(since: previous.picture, shift: shift)
      let jerk = shift &- previous.shift
      sample.shake = hypot(Double(jerk.x), Double(jerk.y)) / Double(Self.side)
      sample.isJump = sample.motion > 0.2 && sample.motion + 3 * Self.distance(look, lastLook) > 0.45
      sample.novelty = Self.distance(look, usualLook)
      let weight = 1 - exp((previous.time - time) / Self.memory)
      usualLook = zip(usualLook, look).map { $0 + ($1 - $0) * weight }
    } else {
      usualLook = look
    }
    previous = (grey, time, sample.isJump ? .zero : shift)
    return sample
  }

  static func distance(_ one: [Double], _ other: [Double]) -> Double { zip(one, other).map { abs($0 - $1) }.mean }
}

extension Collection<Double> {
  var mean: Double { isEmpty ? 0 : reduce(0, +) / Double(count) }

  /// 0 for no values.
  func percentile(_ fraction: Double) -> Double { sorted()[safe: Int(Double(count - 1) * fraction)] ?? 0 }
}

extension [Sample] {
  /// Whether there is a cut just before this sample: a jump that stands out from the movement on both sides of it.
  func isCut(at index: Int) -> Bool {
    let around = [index - 2, index - 1, index + 1, index + 2].compactMap { self[safe: $0]?.motion }
    return self[index].isJump && self[index].motion > 1.6 * around.percentile(0.7)
  }
}
