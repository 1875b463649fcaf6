import Basics

/// A part of a video that is worth watching.
package struct Highlight: Equatable, Sendable {
  package var span: Range<Double>
  package var score: Double
  package var reasons: [HighlightReason]
  /// Whether the user kept, trimmed or marked the highlight.
  package var isKept: Bool
  /// Its place among the highlights that were found in its video, where the best has 1. It is nil for a kept one.
  package var rank: Int?

  package init(span: Range<Double>, score: Double, reasons: [HighlightReason], isKept: Bool = false) {
    self.span = span
    self.score = score
    self.reasons = reasons
    self.isKept = isKept
  }

  /// The character that fills the highlight's span on a timeline.
  package var sign: String { isKept ? "★" : "━" }

  /// The highlight's reasons in words.
  package var story: String { reasons.map(\.words).joined(separator: ", ") }
}

/// What is known about a video. Before it is analyzed, that is only the user's own marks.
package struct VideoDetails: Equatable, Sendable {
  package struct Level: Equatable, Sendable {
    package var span: Range<Double>
    /// How eventful the span is, from 0 to 9.
    package var value: Double

    package init(span: Range<Double>, value: Double) {
      self.span = span
      self.value = value
    }
  }

  package var duration: Double
  package var keyFrame: Double?
  package var levels: [Level] = []
  /// The highlights, starting with the best.
  package var highlights: [Highlight] = []
  /// How many of the highlights that were found have been removed by the user's marks.
  package var dismissedCount = 0
  package var faces: [Face] = []

  package init(duration: Double) { self.duration = duration }

  /// The message to show if there are no highlights.
  package var whyNoHighlights: String {
    if levels.isEmpty { return "Not analyzed yet" }
    return dismissedCount > 0 ? "No highlights: you have dismissed them" : "No highlights: nothing much happens"
  }

  /// Divides the video, or a span of it, into `count` equal parts, and returns the highest level in each.
  package func curve(count: Int, of span: Range<Double>? = nil) -> [Double] {
    guard !levels.isEmpty, count > 0 else { return [] }
    let span = span ?? 0..<duration
    func index(ofPart part: Int) -> Int {
      let time = span.lowerBound + span.length * Double(part) / Double(count)
      return Int(time / max(duration, 0.001) * Double(levels.count) + 1e-6).clamped(to: 0...levels.count)
    }
    return (0..<count).map { part in
      let first = min(index(ofPart: part), levels.count - 1)
      return levels[first..<max(first + 1, index(ofPart: part + 1))].map(\.value).max() ?? 0
    }
  }
}

/// A file to write from videos.
package struct Export: Equatable, Sendable {
  package enum Content: Equatable, Sendable {
    case clip(BytePath, Range<Double>)
    case still(BytePath, at: Double)
    case film(Film)
  }

  package var content: Content
  package var target: BytePath
  package var replaces = false

  package init(_ content: Content, to target: BytePath) {
    self.content = content
    self.target = target
  }
}

extension Double {
  /// Parses a time given as seconds, M:SS or H:MM:SS.
  package init?(clock text: String) {
    let parts = text.trimmed.split(separator: ":", omittingEmptySubsequences: false).map { Double($0) ?? -1 }
    guard parts.count <= 3, parts.allSatisfy((0...1e6).contains) else { return nil }
    self = parts.reduce(0) { $0 * 60 + $1 }
  }

  /// This many seconds in the form 2:10 or 1:02:10.
  package var asClock: String {
    let whole = Int(clamped(to: 0...1e9))
    return (whole >= 3600 ? "\(whole / 3600):\((whole / 60 % 60).twoDigits)" : "\(whole / 60)")
      + ":\((whole % 60).twoDigits)"
  }

  /// This many seconds with tenths, in the form 0:41.5.
  package var asPreciseClock: String {
    (self + 0.001).asClock + ".\(Int((self + 0.001).clamped(to: 0...1e9) * 10) % 10)"
  }
}

extension Range<Double> {
  package var length: Double { upperBound - lowerBound }
}
