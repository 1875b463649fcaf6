import Basics
import Foundation
import Media

/// The sound's level in tenths of a second.
struct Loudness {
  private static let step = 0.1
  /// Anything quieter is as good as silence, so a rustle in a silent clip is not loud.
  private static let floor = -55.0
  private static let mostSteps = 3_600_000

  private var energy: [(sum: Float, count: Int32)] = []

  mutating func add(_ sound: Sound) {
    let perStep = Double(sound.rate) * Self.step
    for start in stride(from: 0, to: sound.samples.count, by: 256) {
      let position = sound.time / Self.step + Double(start) / perStep
      guard position >= 0, position < Double(Self.mostSteps) else { continue }
      let index = Int(position)
      let part = sound.samples[start...].prefix(256)
      if index >= energy.count {
        energy += repeatElement((sum: Float(0), count: Int32(0)), count: index + 1 - energy.count)
      }
      energy[index].sum += part.reduce(0) { $0 + min($1 * $1, 4) }
      energy[index].count += Int32(part.count)
    }
  }

  /// For each span, in decibels: how far it is above the clip's background, and the steepest rise into it.
  func measure(_ timeline: Timeline) -> [(excess: Double, onset: Double)] {
    let levels = energy.map { max(Self.floor, 10 * log10(Double($0.sum) / Double(max($0.count, 1)) + 1e-12)) }
    let background = levels.percentile(0.4)
    var spans = [(excess: Double, onset: Double)](repeating: (0, 0), count: timeline.count)
    for (index, level) in levels.enumerated() {
      let span = timeline.span(at: (Double(index) + 0.5) * Self.step)
      // Against the loudest of the last two seconds, so that the syllables of plain speech are not sudden.
      let before = index < 5 ? level : levels[max(0, index - 20)..<index - 1].max() ?? level
      spans[span].excess += max(0, level - background) * Self.step / Timeline.step
      spans[span].onset = max(spans[span].onset, level - max(before, background))
    }
    return spans
  }
}
