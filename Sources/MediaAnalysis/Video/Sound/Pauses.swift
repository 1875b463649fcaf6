import Basics

/// The times at which a video can be cut without cutting through a word or a laugh.
struct Pauses {
  /// A gap shorter than this may lie inside a word, and one as long as `clearGap` lies between words.
  private static let shortestGap = 0.05
  private static let clearGap = 0.25
  /// A cut moves up to this many seconds to get from inside a word to a clear gap.
  private static let longestMove = 2.5

  /// The gaps between voices in order of time, from before the video's start to after its end.
  private var gaps: [Range<Double>] = []

  /// - Parameter voices: The spans that must not be cut. They may overlap.
  init(between voices: [Range<Double>]) {
    var quietSince = -Double.infinity
    for voice in voices.sorted(on: \.lowerBound) {
      if voice.lowerBound >= quietSince { gaps.append(quietSince..<voice.lowerBound) }
      quietSince = max(quietSince, voice.upperBound)
    }
    gaps.append(quietSince..<Double.infinity)
  }

  /// Returns the best time for a cut near the wanted one, on a sixty-fourth of a second. It would rather take a word in
  /// than leave it out. If there is no gap within reach, it returns the wanted time.
  func cut(near wanted: Double, within allowed: ClosedRange<Double>, isStart: Bool) -> Double {
    let near = gaps.filter { $0.upperBound > wanted - Self.longestMove && $0.lowerBound < wanted + Self.longestMove }
    let choices = near.compactMap { gap -> (time: Double, cost: Double)? in
      let length = gap.upperBound - gap.lowerBound
      // The cut keeps clear of the voices, since the consonants at their edges are too quiet to be found.
      let clearance = min(length / 2, Self.clearGap / 2)
      let clear = min(max(wanted, gap.lowerBound + clearance), gap.upperBound - clearance)
      let time = clear == wanted ? wanted : (clear * 64).rounded() / 64
      guard allowed.contains(time) else { return nil }
      let leavesOut = isStart ? time > wanted : time < wanted
      let doubt = 1 - ramp(length, Self.shortestGap, Self.clearGap)
      return (time, abs(time - wanted) * (leavesOut ? 2 : 1) + doubt * Self.longestMove / 2)
    }
    return choices.min(on: \.cost)?.time ?? wanted.clamped(to: allowed)
  }
}
