import Basics

/// Recognizes laughter and speech among the pulses of a video's sound.
struct Utterances {
  /// A laugh has at least this many pulses. Barks, coughs and words come in twos and threes as well.
  private static let laughPulses = 4
  /// The seconds from one pulse of a laugh to the next.
  private static let laughPeriods = 0.1...0.36
  /// The evidence from which pulses are called a laugh. It was chosen on the recordings that the methods name.
  private static let leastLaughEvidence = 0.35

  /// When someone laughs, and when someone speaks. Each list is in order of time, and its spans may overlap.
  private(set) var laughs: [Range<Double>] = []
  private(set) var speech: [Range<Double>] = []

  init(_ syllables: [Syllable]) {
    for start in syllables.indices {
      let bout = Array(syllables[start...].prefix(Self.laughPulses))
      // Speech has even runs of syllables too, but other vowels lead into them.
      let followsSpeech = syllables[..<start].suffix(2).contains { earlier in
        Self.mayBeSpoken(earlier) && bout[0].time - earlier.time < 0.8 && earlier.likeness(to: bout[0]) < 0.92
      }
      guard Self.laughEvidence(in: bout) > Self.leastLaughEvidence * (followsSpeech ? 2 : 1) else { continue }
      // A laugh dies away in pulses that are too weak to prove it.
      var end = start + bout.count - 1
      while let next = syllables[safe: end + 1], end < start + 2 * Self.laughPulses,
        Self.laughPeriods.contains(next.time - syllables[end].time), next.level <= syllables[end].level
      {
        end += 1
      }
      laughs.append(Self.span(of: syllables[start...end]))
    }
    let spoken = syllables.filter(Self.mayBeSpoken)
    for start in spoken.indices.dropLast(2) {
      let phrase = spoken[start...start + 2]
      // Speech goes from vowel to vowel, while a dog or a baby repeats one.
      let changesVowel = phrase.contains { one in phrase.contains { one.likeness(to: $0) < 0.92 } }
      if changesVowel && spoken[start + 2].time - spoken[start].time < 1.8 { speech.append(Self.span(of: phrase)) }
    }
  }

  private static func span(of syllables: ArraySlice<Syllable>) -> Range<Double> {
    (syllables.map(\.span.lowerBound).min() ?? 0)..<(syllables.map(\.span.upperBound).max() ?? 0)
  }

  /// Cries, crows and howls are higher or longer than syllables, and have nothing below the band of voices.
  private static func mayBeSpoken(_ syllable: Syllable) -> Bool {
    syllable.isVoiced && syllable.pitch < 420 && syllable.lead < 25 && syllable.length < 0.4
  }

  /// Returns how much some pulses sound like “ha ha ha ha”, from 0 to 1. They must be short, even and voiced, and
  /// repeat one open vowel in a raised voice.
  private static func laughEvidence(in bout: [Syllable]) -> Double {
    let pairs = Array(zip(bout, bout.dropFirst()))
    let periods = pairs.map { $1.time - $0.time }
    guard bout.count == laughPulses, periods.allSatisfy(laughPeriods.contains), let shortest = periods.min(),
      let longest = periods.max(), bout.map(\.length).mean <= 0.6 * periods.mean,
      bout.map(\.level).mean > Hearing.silence + 10
    else { return 0 }
    let evenness = 1 - ramp(longest / shortest, 1.2, 1.8)
    let sameness = ramp(pairs.map { $0.likeness(to: $1) }.mean, 0.88, 0.97)
    let isRaised = ramp(bout.map(\.pitch).percentile(0.5), 120, 160)
    // Speech stresses one syllable and swallows the next, while a laugh swells and fades smoothly.
    let steps = pairs.map { $1.level - $0.level }
    let smoothness = 1 - ramp(zip(steps, steps.dropFirst()).map { abs($1 - $0) }.max() ?? 0, 8, 18)
    return evenness * sameness * smoothness * isRaised * ramp(bout.map(\.lead).mean, -2, 10)
      * ramp(bout.map(\.periodicity).mean, 0.28, 0.45)
  }
}
