import Basics

/// Everything that one decode of a video yields.
package struct VideoFindings: Sendable {
  var digest: VideoDigest
  /// The key frame, as a JPEG.
  var keyFrame: [UInt8]
  var faces: Result<[FoundFace], MediaIntelligenceError>
  var previews: [(time: Double, jpeg: [UInt8])] = []
}

/// The findings that are stored together as JSON.
struct VideoDigest: Codable, Sendable {
  /// Raise this when the way to find levels or highlights changes, so that stored ones are made again.
  static let currentMethod = 3

  var timeline: Timeline
  /// The level of each span of the timeline.
  var levels: [Float]
  var highlights: [HighlightAnalysisRequest.Highlight]
  var keyFrame: Double
  /// The name of the face models, or nil if faces were not looked for.
  var faceModel: String?
  /// The `currentMethod` at the time of the analysis. The first method stored none.
  var method: Int?

  var isCurrent: Bool { method == Self.currentMethod }
}

/// Divides a video into spans of half a second. The last span takes up whatever is left.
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
