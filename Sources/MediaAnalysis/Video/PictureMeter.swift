import Basics
import Media

/// What was measured in one frame.
struct Sample: Sendable {
  let time: Double
  /// The motion since the previous sample, or nil for the first.
  var motion: Motion?
  /// How unusual that motion is. It is known only once the whole video has been measured.
  var rarity = Rarity()
  /// The picture's quality, from 0 if it is black, blown out, flat or blurred to 1 for any decent picture.
  var quality = 0.0
  var sharpness = 0.0

  /// Whether the camera moved so fast that it may have brought someone into view, or lost them.
  var isSweep: Bool { motion.map { $0.isLost || $0.cameraSpeed > 0.25 } ?? false }
  /// Whether most of the picture was replaced at once, by a cut or by wild movement.
  var isJump: Bool { motion.map { ($0.isLost || $0.subject > 0.5) && $0.difference > 12 } ?? false }
}

/// Measures each frame that it is given, both on its own and against the previous one.
struct PictureMeter {
  private static let side = 320

  private var motionMeter = MotionMeter()
  private var rarityMeter = RarityMeter()
  private var orientation = Orientation.upright

  mutating func measure(_ frame: VideoFrame) throws -> Sample {
    let (size, values) = try frame.brightness(longSide: Self.side)
    let pyramid = PatchTracker.pyramid(of: GreyPicture(size: size, values: values))
    orientation = frame.orientation
    var sample = Sample(time: frame.time, motion: motionMeter.measure(pyramid, at: frame.time))
    rarityMeter.add(motionMeter.moved, camera: motionMeter.lastCamera, at: frame.time)
    let (mean, contrast) = pyramid[2].meanAndContrast
    sample.sharpness = pyramid[0].sharpness
    let exposure = ramp(mean, 6, 32) * (1 - ramp(mean, 240, 252))
    sample.quality = exposure * ramp(contrast, 2, 8) * ramp(sample.sharpness, 4, 16)
    return sample
  }

  /// Returns all the samples that were measured, each with its rarity.
  func judging(_ samples: [Sample]) -> [Sample] {
    zip(samples, rarityMeter.finished()).map { sample, rarity in
      var judged = sample
      judged.rarity = rarity
      let upright = orientation.apply(to: Box(x: rarity.centre.x, y: rarity.centre.y, width: 0, height: 0))
      judged.rarity.centre = Point(upright.x, upright.y)
      return judged
    }
  }

  /// Returns how much of a part of the upright picture moved independently in the latest frame, from 0 to 1.
  func movedShare(in box: Box) -> Double { motionMeter.moved?.share(in: orientation.inverse.apply(to: box)) ?? 0 }
}

extension Collection<Double> {
  package var mean: Double { isEmpty ? 0 : reduce(0, +) / Double(count) }

  /// Returns the value at this fraction of the sorted values, or 0 if there are none.
  func percentile(_ fraction: Double) -> Double { sorted()[safe: Int(Double(count - 1) * fraction)] ?? 0 }
}

extension [Sample] {
  /// Returns whether there is a cut just before this sample. A cut is a jump that stands out from the change on both
  /// sides of it.
  func isCut(at index: Int) -> Bool {
    guard self[index].isJump, let difference = self[index].motion?.difference else { return false }
    let around = [index - 2, index - 1, index + 1, index + 2].compactMap { self[safe: $0]?.motion?.difference }
    return difference > 2 * around.percentile(0.7)
  }
}
