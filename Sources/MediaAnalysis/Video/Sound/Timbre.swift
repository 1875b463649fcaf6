import Basics
import Foundation
import Media

/// The character of forty milliseconds of sound.
struct Timbre {
  /// The level of the frequency band of voices, in decibels relative to full scale.
  let level: Double
  /// How much louder the band of voices is than the frequencies below it, in decibels.
  let lead: Double
  /// The share of the power in the band where a crowd's cheers and claps lie.
  let cheerShare: Double
  /// How clearly the sound has a pitch. Noise stays under 0.25, and a clear vowel reaches 0.6.
  let periodicity: Double
  /// The pitch in hertz, which means nothing without periodicity.
  let pitch: Double
  /// The strength of six bands from 300 to 3,800 Hz. Their proportions tell one vowel from another.
  let bands: SIMD8<Float>
  /// Whether the sound has evenly spaced overtones that glide, as those of a voice do.
  let isVoiced: Bool
  /// Whether the sound holds its pitch, as an instrument or a beep does.
  let isNote: Bool

  /// Whether the sound is like wind, steps or a hand on the microphone. Those have no pitch, and much of their power
  /// lies below that of voices.
  var isRumble: Bool { !isVoiced && !isNote && lead < 6 }
}

/// Finds the timbre of one window of sound after another.
struct TimbreMeter {
  static let windowLength = VideoFeed.soundRate / 25
  private static let size = 512
  private static let voiceBand = band(300, 3800)
  private static let cheerBand = band(600, 2600)
  private static let vowelBands = zip([300, 550, 850, 1250, 1800, 2600], [550, 850, 1250, 1800, 2600, 3800]).map(band)
  /// The periods of pitches from 80 to 800 Hz, in samples.
  private static let periods = VideoFeed.soundRate / 800..<VideoFeed.soundRate / 80
  /// The periodicity from which a sound has a pitch. Noise stays under 0.25.
  private static let leastPeriodicity: Float = 0.32
  /// A sound is a held note if its overtones are still this alike after this many windows.
  private static let heldNote: (likeness: Float, windows: Int) = (0.6, 4)

  private let transform: FourierTransform
  private let window: [Float]
  /// For each period, the autocorrelation that a perfectly periodic sound keeps after windowing.
  private let windowOverlap: [Float]
  /// The ripples of the last few windows, the oldest first.
  private var ripples: [[Float]] = []

  private static func band(_ low: Int, _ high: Int) -> Range<Int> {
    low * size / VideoFeed.soundRate..<high * size / VideoFeed.soundRate
  }

  init() throws {
    transform = try FourierTransform(size: Self.size)
    let hann = (0..<Self.windowLength).map { pow(sin(Float.pi * Float($0) / Float(Self.windowLength - 1)), 2) }
    let overlap = (0..<Self.periods.upperBound).map { zip(hann, hann.dropFirst($0)).reduce(0) { $0 + $1.0 * $1.1 } }
    // The window is scaled so that the powers of a spectrum add up to the mean square of the sound.
    window = hann.map { $0 * (2 / overlap[0] / Float(Self.size)).squareRoot() }
    windowOverlap = overlap.map { $0 / overlap[0] }
  }

  mutating func timbre(of samples: ArraySlice<Float>) -> Timbre {
    let powers = transform.spectrum(of: zip(samples, window).map { $0.clamped(to: -2...2) * $1 }).map {
      ($0 * $0).sum()
    }
    func power(_ band: Range<Int>) -> Double { Double(powers[band].reduce(0, +)) + 1e-10 }
    let voice = power(Self.voiceBand)
    let low = power(0..<Self.voiceBand.lowerBound)
    let peak = Self.voiceBand.max { powers[$0] } ?? 0
    let isTone = power(peak - 4..<peak + 5) > 0.98 * (voice + low)
    let magnitudes = powers.indices.map { Self.voiceBand.contains($0) ? powers[$0].squareRoot() : 0 }
    let ripple = Self.ripple(of: magnitudes)
    let (strength, period) = bestPeriod(of: ripple)
    let periodicity = strength / (magnitudes.reduce(0, +) + 1e-20)
    let isPitched = periodicity > Self.leastPeriodicity
    var bands = SIMD8<Float>.zero
    for (index, band) in Self.vowelBands.enumerated() { bands[index] = Float(power(band).squareRoot()) }
    let earlier = ripples.count == Self.heldNote.windows ? ripples.removeFirst() : []
    ripples.append(ripple)
    let isNote = isTone || (isPitched && Self.likeness(ripple, earlier) > Self.heldNote.likeness)
    return Timbre(
      level: 10 * log10(voice), lead: 10 * log10(voice / low), cheerShare: power(Self.cheerBand) / (voice + low),
      periodicity: Double(periodicity), pitch: Double(VideoFeed.soundRate) / Double(period), bands: bands,
      isVoiced: isPitched && !isNote, isNote: isNote)
  }

  /// Subtracts a spectrum's smooth outline, which leaves its overtones. A plain slope or hump has none.
  private static func ripple(of magnitudes: [Float]) -> [Float] {
    let reach = 20
    var sums: [Float] = [0]
    for magnitude in magnitudes { sums.append(sums[sums.count - 1] + magnitude) }
    return magnitudes.indices.map { bin in
      let around = sums[min(bin + reach + 1, magnitudes.count)] - sums[max(bin - reach, 0)]
      return voiceBand.contains(bin) ? magnitudes[bin] - around / Float(2 * reach + 1) : 0
    }
  }

  /// Returns the period of the best fitting pitch, and how strongly it shows. The Fourier transform of a spectrum is an
  /// autocorrelation.
  private func bestPeriod(of ripple: [Float]) -> (strength: Float, period: Int) {
    let correlation = transform.spectrum(of: ripple)
    let strengths = Self.periods.map { correlation[$0].x / windowOverlap[$0] }
    let best = strengths.max() ?? 0
    // Every multiple of a period fits as well as the period itself, so the shortest good one is taken.
    return (best, Self.periods.lowerBound + (strengths.firstIndex { $0 >= 0.85 * best } ?? 0))
  }

  /// Returns the cosine of two ripples.
  private static func likeness(_ one: [Float], _ other: [Float]) -> Float {
    func product(_ left: [Float], _ right: [Float]) -> Float { zip(left, right).reduce(0) { $0 + $1.0 * $1.1 } }
    return product(one, other) / (product(one, one).squareRoot() * product(other, other).squareRoot() + 1e-20)
  }
}
