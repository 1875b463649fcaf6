import Basics
import Media
import Platform

/// One decode of a video, which feeds every measurement. It keeps a few numbers for each second, and no frames.
struct VideoPass {
  private static let sampleInterval = 0.25
  private static let faceInterval = 0.5
  private static let workingSide = 640
  private static let previewSide = 320
  private static let mostPreviews = 600

  private var tracker: Result<FaceTracker, MediaIntelligenceError>
  private let faceModel: String?
  private let keepsPreviews: Bool
  private var meter = PictureMeter()
  private var loudness = Loudness()
  private var keyFrames = KeyFrameChooser()
  private var samples: [Sample] = []
  private var previews: [(time: Double, jpeg: [UInt8])] = []
  private var previewInterval = 1.0
  private var lastSearch = -Double.infinity

  /// Without a finder, or if its models do not load, the rest is still measured.
  init(finder: FaceFinder?, keepsPreviews: Bool) {
    self.keepsPreviews = keepsPreviews
    do {
      guard let finder else { throw MediaIntelligenceError.faceGroupProcessing(reason: "no face was asked for") }
      try finder.loadModels()
      tracker = .success(FaceTracker(finder: finder))
      faceModel = finder.models.name
    } catch {
      (tracker, faceModel) = (
        .failure(error as? MediaIntelligenceError ?? .faceGroupProcessing(reason: "\(error)")), nil
      )
    }
  }

  mutating func run(_ path: BytePath, threads: Int, cancellation: Cancellation, progress: (Double) -> Void) throws
    -> VideoFindings
  {
    let decoder = try MediaError.naming(path) { try VideoDecoder(path: path, sound: .mono, threads: threads + 1) }
    if decoder.info.size.shortSide >= 720 { decoder.preferSpeed() }
    if decoder.info.frameRate > 20 { decoder.skipsSpareFramesUntil = .infinity }
    var due = 0.0
    try MediaError.naming(path) {
      while let piece = try decoder.next() {
        try cancellation.check()
        switch piece {
        case .sound(let sound): loudness.add(sound)
        case .frame(let frame) where frame.time >= due - 0.02:
          due = max(due + Self.sampleInterval, frame.time + Self.sampleInterval * 0.6)
          try look(at: frame)
          progress(min(1, frame.time / max(decoder.info.duration, 1)))
        case .frame: break
        }
      }
    }
    let timeline = Timeline(duration: max(decoder.timeRead, 0.001))
    let faces = tracker.map { $0.stays(until: timeline.duration) }
    let signals = Signals(
      timeline, samples: samples, loudness: loudness, stays: ((try? faces.get()) ?? []).compactMap(\.appearance))
    guard let keyFrame = keyFrames.best else { throw MediaError(path, "no frame of it can be decoded") }
    progress(1)
    let digest = VideoDigest(
      timeline: timeline, levels: signals.levels, highlights: HighlightPicker(signals, samples: samples).highlights(),
      keyFrame: keyFrame.time, faceModel: faceModel)
    return VideoFindings(digest: digest, keyFrame: keyFrame.jpeg, faces: faces, previews: previews)
  }

  private mutating func look(at frame: VideoFrame) throws {
    let picture = try frame.bitmap(longSide: Self.workingSide)
    var sample = meter.measure(picture, at: frame.time)
    if case .success(let tracker) = tracker {
      if frame.time - lastSearch >= Self.faceInterval * 0.8 {
        lastSearch = frame.time
        sample.faces = try tracker.observe(
          frame, picture: picture, isAfterCut: sample.isJump || samples.last?.isJump == true)
      }
    }
    samples.append(sample)
    try keyFrames.consider(sample, look: meter.look, picture: picture)
    if keepsPreviews && frame.time >= (previews.last?.time ?? -.infinity) + previewInterval - 0.1 {
      previews.append((frame.time, try picture.limited(toLongSide: Self.previewSide).jpeg(quality: 70)))
      if previews.count > Self.mostPreviews {
        previews = stride(from: 0, to: previews.count, by: 2).map { previews[$0] }
        previewInterval *= 2
      }
    }
  }
}
