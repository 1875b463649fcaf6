import Basics
import Foundation

/// One pulse of sound, such as a syllable, a “ha” or a bark.
struct Syllable: Sendable {
  /// When the pulse can be heard at all.
  let span: Range<Double>
  /// The middle of its loud part, and that part's length in seconds.
  let time: Double
  let length: Double
  /// The level and the lead at its loudest, as in `Timbre`.
  let level: Double
  let lead: Double
  /// The periodicity and the pitch where they are clearest.
  let periodicity: Double
  let pitch: Double
  /// The proportions of its bands, as a vector of length 1.
  fileprivate let vowel: SIMD8<Float>

  var isVoiced: Bool { periodicity > 0.36 }

  /// Returns how alike the two vowels are, up to 1.
  func likeness(to other: Syllable) -> Double { Double((vowel * other.vowel).sum()) }
}

/// Divides sound into pulses at the valleys of its level.
struct SyllableFinder {
  /// A valley must be this many decibels deep. The loud part of a pulse is within as many of its peak.
  private static let depth = 6.0
  /// A pulse can be heard down to this many decibels below its peak.
  private static let audibleRange = 18.0
  /// A pulse is ended after this many seconds, so that a steady sound takes no memory.
  private static let longest = 4.0

  /// The windows since the last valley.
  private var windows: [(time: Double, level: Double, timbre: Timbre)] = []
  private var peak: Int?
  /// The lowest window after the peak, once the level has fallen far enough.
  private var valley: Int?
  private var found: [Syllable] = []

  /// - Parameter time: The time of the window's middle.
  mutating func add(_ timbre: Timbre, at time: Double) {
    if let first = windows.first, let last = windows.last, time - first.time > Self.longest || time <= last.time {
      endPulse()
      windows = []
    }
    let level = max(timbre.level, Hearing.silence)
    if peak == nil, level <= windows.first?.level ?? 0 { windows = [] }
    windows.append((time, level, timbre))
    let latest = windows.count - 1
    switch (peak, valley) {
    case (nil, _): if level >= windows[0].level + Self.depth { peak = latest }
    case (let top?, nil):
      if level > windows[top].level {
        peak = latest
      } else if level <= windows[top].level - Self.depth {
        valley = latest
      }
    case (_, let low?):
      if level < windows[low].level { valley = latest }
      guard level >= windows[low].level + Self.depth else { return }
      endPulse()
      windows.removeFirst(low)
      peak = windows.count - 1
    }
  }

  /// Returns all pulses in order of time.
  func finished() -> [Syllable] {
    var rest = self
    rest.endPulse()
    return rest.found.sorted(on: \.time)
  }

  private mutating func endPulse() {
    defer { (peak, valley) = (nil, nil) }
    guard let peak else { return }
    let top = windows[peak]
    let end = valley ?? windows.count - 1
    func run(above level: Double) -> ArraySlice<(time: Double, level: Double, timbre: Timbre)> {
      let before = windows[..<peak].lastIndex { $0.level <= level } ?? -1
      let after = windows[(peak + 1)..<max(peak + 1, end + 1)].firstIndex { $0.level <= level } ?? end + 1
      return windows[before + 1..<after]
    }
    let loud = run(above: top.level - Self.depth)
    let audible = run(above: max(top.level - Self.audibleRange, min(windows[0].level, windows[end].level) + 3))
    let powers = loud.map { pow(10, $0.level / 10) }
    let clearest = loud.max(on: \.timbre.periodicity)?.timbre ?? top.timbre
    let bands = zip(loud, powers).reduce(SIMD8<Float>.zero) { $0 + $1.0.timbre.bands * Float($1.1.squareRoot()) }
    let reach = SoundMeter.hopLength / 2
    found.append(
      Syllable(
        span: (audible.first ?? top).time - reach..<(audible.last ?? top).time + reach,
        time: zip(loud, powers).reduce(0) { $0 + $1.0.time * $1.1 } / powers.reduce(0, +),
        length: Double(loud.count) * SoundMeter.hopLength, level: top.level, lead: top.timbre.lead,
        periodicity: clearest.periodicity, pitch: clearest.pitch,
        vowel: bands / max((bands * bands).sum().squareRoot(), 1e-20)))
  }
}
