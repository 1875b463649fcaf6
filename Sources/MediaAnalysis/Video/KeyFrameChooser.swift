import Basics
import Foundation

/// Keeps the best frame of each stretch of a video, and finally chooses among them by how typical they are.
struct KeyFrameChooser {
  private struct Candidate {
    let time: Double
    let merit: Double
    /// The frame's colours on a 4×4 grid, from 0 to 1.
    let look: [Double]
    let jpeg: [UInt8]
  }

  private static let mostCandidates = 48

  private var candidates: [Int: Candidate] = [:]
  private var stretch = 1.0
  private var lookSum: [Double] = []
  private var weightSum = 0.0

  mutating func consider(_ sample: Sample, picture: Bitmap, faceQuality: Double) throws {
    let look = picture.resampled(to: PixelSize(side: 4)).pixels.map { Double($0) / 255 }
    // The mean is weighted by quality, because black frames are not typical of a video, however many it has.
    let weight = sample.quality + 0.001
    lookSum = lookSum.isEmpty ? look.map { $0 * weight } : zip(lookSum, look).map { $0 + $1 * weight }
    weightSum += weight

    let exposure = 1 - 0.6 * ramp(abs(look.mean - 0.46), 0.12, 0.45)
    let crispness = (sample.sharpness + 1) / (sample.sharpness + 30)
    // The first frame has no motion to judge by, and is often taken while the camera is still being raised.
    let unrest = sample.motion.map { max($0.unsteadiness, ramp($0.cameraSpeed, 0.05, 0.8)) } ?? 0.3
    let merit = (sample.quality + 0.001) * exposure * crispness * (1 - 0.5 * unrest) * (1 + faceQuality)
    let index = Int(sample.time / stretch)
    // Only a clear gain is worth encoding another picture.
    guard merit > (candidates[index]?.merit ?? -1) * 1.03 else { return }
    candidates[index] = Candidate(time: sample.time, merit: merit, look: look, jpeg: try picture.jpeg())
    if candidates.count > Self.mostCandidates {
      stretch *= 2
      candidates = Dictionary(candidates.sorted(on: \.key).map { ($0.key / 2, $0.value) }) {
        $1.merit > $0.merit ? $1 : $0
      }
    }
  }

  func best(among subjects: Subjects) -> (time: Double, jpeg: [UInt8])? {
    let usual = lookSum.map { $0 / weightSum }
    let chosen = candidates.values.sorted(on: \.time).max { (candidate: Candidate) in
      let oddness = zip(candidate.look, usual).map { abs($0 - $1) }.mean
      // The preference is squared, to make up for the oddness of frames with a subject that is seldom in view.
      let preference = pow(subjects.preference(at: candidate.time), 2)
      return candidate.merit * (1 - 0.5 * ramp(oddness, 0.02, 0.25)) * preference
    }
    return chosen.map { ($0.time, $0.jpeg) }
  }
}
