import Basics

/// Asks which parts of a video are worth watching.
public struct HighlightAnalysisRequest: VideoAnalyzer.Request {
  /// The levels and the highlights of a video.
  public struct Result: VideoAnalyzer.Result {
    /// The highlights in order of time. Each lasts from 2 to 10 seconds, and none overlap. A video in which nothing
    /// happens has none.
    public var highlights: [MediaTimeRange] { rankedHighlights.map(\.timeRange).sorted { $0.start < $1.start } }
    /// The same highlights, the best first, with their scores and reasons.
    public let rankedHighlights: [Highlight]
    /// How eventful the video is, from 0 to 9 on an absolute scale. The spans last about half a second, and cover the
    /// whole video.
    public let levels: [(timeRange: MediaTimeRange, level: Float)]
  }

  /// A part of a video that is worth watching.
  public struct Highlight: Hashable, Codable, Sendable {
    /// Where the highlight is in the video. It never crosses a cut.
    public let timeRange: MediaTimeRange
    /// How good the highlight is, on the scale of the levels.
    public let score: Float
    /// What happened, in plain words, starting with the strongest reason.
    public let reasons: [String]
    /// Nil in storage formats 1 to 3, whose highlights the next scan makes again.
    private let typedReasons: [HighlightReason]?

    /// The reasons as values, so that a client that knows who the people are can fill in their names.
    package var causes: [HighlightReason] { typedReasons ?? [] }

    init(timeRange: MediaTimeRange, score: Float, causes: [HighlightReason]) {
      self.timeRange = timeRange
      self.score = score
      reasons = causes.map(\.words)
      typedReasons = causes
    }
  }

  let usesFaces: Bool

  /// Takes people into account where the face models are available, and works without them.
  public init() { usesFaces = true }

  /// If `usesFaces` is false, faces are looked for only if another request in the same call needs them.
  public init(usesFaces: Bool) { self.usesFaces = usesFaces }
}

/// Asks for the frame that best represents a video.
public struct KeyFrameAnalysisRequest: VideoAnalyzer.Request {
  /// A frame that is sharp, well exposed and typical. It is black or flat only if every frame is.
  public struct Result: VideoAnalyzer.Result {
    /// The frame's presentation time.
    public let timestamp: MediaTime
    /// The frame as an upright JPEG of at most 640 pixels.
    public let preview: [UInt8]
  }

  let usesFaces: Bool

  /// Prefers a good face where the face models are available, and works without them.
  public init() { usesFaces = true }

  /// If `usesFaces` is false, faces are looked for only if another request in the same call needs them.
  public init(usesFaces: Bool) { self.usesFaces = usesFaces }
}

/// Asks for the faces throughout a video. It fails without the face models.
public struct FaceTrackRequest: VideoAnalyzer.Request {
  /// The stays of people in a video, which `FaceGroupAnalyzer.insertOrUpdateTracks(_:)` takes in.
  public struct Result: VideoAnalyzer.Result {
    /// The time of each stay, in order of arrival.
    public var appearances: [FaceGroupAnalyzer.Appearance] { faces.compactMap(\.appearance) }

    let assetID: String
    let fingerprint: String
    let faces: [FoundFace]
  }

  /// Asks for every stay.
  public init() {}
}

/// The requests that `VideoAnalyzer` can answer.
protocol KnownRequest: VideoAnalyzer.Request {
  var faceUse: FaceUse { get }
  func answer(from findings: VideoFindings, file: MediaFile, fingerprint: String) throws -> Result
}

/// How much a request depends on faces being found.
enum FaceUse: Comparable { case unwanted, welcome, needed }

extension HighlightAnalysisRequest: KnownRequest {
  var faceUse: FaceUse { usesFaces ? .welcome : .unwanted }
  func answer(from findings: VideoFindings, file: MediaFile, fingerprint: String) -> Result { Result(findings.digest) }
}

extension HighlightAnalysisRequest.Result {
  init(_ digest: VideoDigest) {
    self.init(
      rankedHighlights: digest.highlights,
      levels: digest.levels.enumerated().map { (digest.timeline.range($0..<$0 + 1), $1) })
  }
}

extension KeyFrameAnalysisRequest: KnownRequest {
  var faceUse: FaceUse { usesFaces ? .welcome : .unwanted }

  func answer(from findings: VideoFindings, file: MediaFile, fingerprint: String) -> Result {
    Result(timestamp: MediaTime(seconds: findings.digest.keyFrame), preview: findings.keyFrame)
  }
}

extension FaceTrackRequest: KnownRequest {
  var faceUse: FaceUse { .needed }

  func answer(from findings: VideoFindings, file: MediaFile, fingerprint: String) throws -> Result {
    Result(assetID: file.id, fingerprint: fingerprint, faces: try findings.faces.get())
  }
}
