import Basics
import Media

/// What was measured in one glimpse.
struct Sample: Sendable {
  let time: Double
  /// Nil for the first.
  var motion: Motion?
  /// 0 for a black, blown-out, flat or blurred picture; 1 for any decent one.
  var quality = 0.0
  var sharpness = 0.0

  /// Most of the picture was replaced at once: a cut, or wild movement.
  var isJump: Bool { motion.map { ($0.isLost || $0.subject > 0.5) && $0.difference > 12 } ?? false }
}

/// Measures each glimpse, alone and against the one before.
struct PictureMeter {
  private static let side = 320

  private var motionMeter = MotionMeter()
  private var orientation = Orientation.upright

  mutating func measure(_ frame: VideoFrame) throws -> Sample {
    let (size, values) = try frame.brightness(longSide: Self.side)
    let pyramid = PatchTracker.pyramid(of: GreyPicture(size: size, values: values))
    orientation = frame.orientation
    var sample = Sample(time: frame.time, motion: motionMeter.measure(pyramid, at: frame.time))
    let (mean, contrast) = pyramid[2].meanAndContrast
    sample.sharpness = pyramid[0].sharpness
    let exposure = ramp(mean, 6, 32) * (1 - ramp(mean, 240, 252))
    sample.quality = exposure * ramp(contrast, 2, 8) * ramp(sample.sharpness, 4, 16)
    return sample
  }

  /// How much of a part of the upright picture moved on its own in the last glimpse, from 0 to 1.
  func movedShare(in box: Box) -> Double { motionMeter.moved?.share(in: orientation.inverse.apply(to: box)) ?? 0 }
}

extension Collection<Double> {
  var mean: Double { isEmpty ? 0 : reduce(0, +) / Double(count) }

  /// 0 for no values.
  func percentile(_ fraction: Double) -> Double { sorted()[safe: Int(Double(count - 1) * fraction)] ?? 0 }
}

extension [Sample] {
  /// Whether there is a cut just before this sample: a jump that stands out from the change on both sides of it.
  func isCut(at index: Int) -> Bool {
    guard self[index].isJump, let difference = self[index].motion?.difference else { return false }
    let around = [index - 2, index - 1, index + 1, index + 2].compactMap { self[safe: $0]?.motion?.difference }
    return difference > 2 * around.percentile(0.7)
  }
}
