import Basics

/// Everything that one decode of a video yields.
package struct VideoFindings: Sendable {
  var digest: VideoDigest
  /// A JPEG.
  var keyFrame: [UInt8]
  var faces: Result<[FoundFace], MediaIntelligenceError>
  var previews: [(time: Double, jpeg: [UInt8])] = []
}

struct VideoDigest: Codable, Sendable {
  /// Raise it when levels or highlights change, so that the stored ones are made again.
  static let currentMethod = 2

  var timeline: Timeline
  /// One for each span of the timeline.
  var levels: [Float]
  var highlights: [HighlightAnalysisRequest.Highlight]
  var keyFrame: Double
  /// Nil if no face was looked for.
  var faceModel: String?
  /// Nil for the first.
  var method: Int?

  var isCurrent: Bool { method == Self.currentMethod }
}

/// A video's length in spans of half a second. The last one takes up the rest.
struct Timeline: Codable, Sendable {
  static let step = 0.5

  let duration: Double

  var count: Int { max(1, Int((duration / Self.step).rounded())) }

  func span(at time: Double) -> Int { Int((time / Self.step).clamped(to: 0...Double(count - 1))) }

  func middle(of span: Int) -> Double { (Double(span) + 0.5) * Self.step }

  func range(_ spans: Range<Int>) -> MediaTimeRange {
    MediaTimeRange(
      Double(spans.lowerBound) * Self.step, spans.upperBound >= count ? duration : Double(spans.upperBound) * Self.step)
  }
}
