import Basics
import Foundation

/// Keeps the best frame of each stretch of a video, and in the end weighs them by how typical they are.
struct KeyFrameChooser {
  private struct Candidate {
    let time: Double
    let merit: Double
    let look: [Double]
    let jpeg: [UInt8]
  }

  private static let mostCandidates = 48

  private var candidates: [Int: Candidate] = [:]
  private var stretch = 1.0
  private var lookSum: [Double] = []
  private var weightSum = 0.0

  mutating func consider(_ sample: Sample, look: [Double], picture: Bitmap) throws {
    // Black frames are not what a video is like, however many it has.
    let weight = sample.quality + 0.001
    lookSum = lookSum.isEmpty ? look.map { $0 * weight } : zip(lookSum, look).map { $0 + $1 * weight }
    weightSum += weight

    let exposure = 1 - 0.6 * ramp(abs(look.mean - 0.46), 0.12, 0.45)
    let crispness = (0.5 + 0.5 * ramp(sample.sharpness, 10, 110)) * (1 - 0.3 * ramp(sample.shake, 0.01, 0.08))
    let face = 1 + (sample.faces?.bestQuality ?? 0)
    let merit = (sample.quality + 0.0001 * sample.sharpness) * exposure * crispness * face * (sample.isJump ? 0.7 : 1)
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

  var best: (time: Double, jpeg: [UInt8])? {
    let usual = lookSum.map { $0 / weightSum }
    let chosen = candidates.values.sorted(on: \.time).max { (candidate: Candidate) in
      candidate.merit * (1 - 0.5 * ramp(PictureMeter.distance(candidate.look, usual), 0.02, 0.25))
    }
    return chosen.map { ($0.time, $0.jpeg) }
  }
}
