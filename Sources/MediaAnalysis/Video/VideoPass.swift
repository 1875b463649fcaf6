import Basics
import Media

/// Takes every measurement of a video as it is decoded. It keeps a few numbers for each second, and no frames.
final class VideoPass: VideoWatcher {
  /// Only this many of the largest faces in a frame are kept.
  private static let mostSightings = 3
  private static let previewSide = 320
  private static let mostPreviews = 600

  var keepsPreviews = false
  private var tracker = Result<FaceTracker, MediaIntelligenceError>.failure(
    .faceGroupProcessing(reason: "no face was asked for"))
  private var faceModel: String?
  private var meter = PictureMeter()
  private var sound = SoundMeter()
  private var keyFrames = KeyFrameChooser()
  private var samples: [Sample] = []
  /// How many samples there were at the last look.
  private var lookedAt = 0
  private var previews: [(time: Double, jpeg: [UInt8])] = []
  private var previewInterval = 1.0
  private var sightings: [FaceSighting] = []

  /// Turns on face tracking. Call it before the feed runs. If the models do not load, everything else is still
  /// measured.
  func trackFaces(with finder: FaceFinder) {
    guard faceModel == nil else { return }
    do {
      try finder.loadModels()
      tracker = .success(FaceTracker(finder: finder))
      faceModel = finder.models.name
    } catch {
      tracker = .failure(error as? MediaIntelligenceError ?? .faceGroupProcessing(reason: "\(error)"))
    }
  }

  func hear(_ piece: Sound) throws { try sound.add(piece) }

  func glimpse(_ frame: VideoFrame) throws { samples.append(try meter.measure(frame)) }

  func see(_ frame: VideoFrame, picture: Bitmap) throws {
    guard let sample = samples.last else { return }
    var faces = FaceTracker.View()
    if case .success(let tracker) = tracker {
      faces = try tracker.observe(frame, picture: picture, change: changeSinceLastLook())
    }
    for var sighting in faces.sightings.prefix(Self.mostSightings) {
      sighting.movement = meter.movedShare(in: sighting.box)
      sightings.append(sighting)
    }
    try keyFrames.consider(sample, picture: picture, faceQuality: faces.bestQuality)
    if keepsPreviews { try keepPreviewIfDue(picture, at: frame.time) }
  }

  private func changeSinceLastLook() -> FaceTracker.Change {
    let fresh = max(1, lookedAt)..<max(1, samples.count)
    lookedAt = samples.count
    return FaceTracker.Change(
      hasJumped: samples.suffix(4).contains(where: \.isJump),
      cut: fresh.first(where: samples.isCut).map { samples[$0 - 1].time },
      hasSwept: fresh.contains { samples[$0].isSweep })
  }

  /// Returns the stays, with those that are doubtful. Call it after the feed has run.
  func stays(in feed: VideoFeed) -> Result<[FoundFace], MediaIntelligenceError> {
    tracker.map { $0.stays(until: feed.duration) }
  }

  /// Returns everything that was found. Call it after the feed has run.
  func findings(of feed: VideoFeed) throws -> VideoFindings {
    let subjects = Subjects(seenBy: feed.knownWatcher(SceneWatcher.self))
    guard let keyFrame = keyFrames.best(among: subjects) else {
      throw MediaError(feed.path, "no frame of it can be decoded")
    }
    let timeline = Timeline(duration: feed.duration)
    let faces = stays(in: feed).map { $0.filter { $0.track?.isDoubtful != true } }
    let samples = meter.judging(samples)
    let heard = sound.finished(on: timeline)
    let bestFrames = (try? tracker.get())?.bestFrames ?? [:]
    let events = FaceEvents(sightings, bestFrames: bestFrames, samples: samples, timeline: timeline)
    let signals = Signals(
      timeline, samples: samples, hearings: heard.hearings, faces: events, subjects: subjects)
    let digest = VideoDigest(
      timeline: timeline, levels: signals.levels,
      highlights: HighlightPicker(signals, samples: samples, pauses: heard.pauses).highlights(),
      keyFrame: keyFrame.time, faceModel: faceModel, method: VideoDigest.currentMethod)
    return VideoFindings(digest: digest, keyFrame: keyFrame.jpeg, faces: faces, previews: previews)
  }

  private func keepPreviewIfDue(_ picture: Bitmap, at time: Double) throws {
    guard time >= (previews.last?.time ?? -.infinity) + previewInterval - 0.1 else { return }
    previews.append((time, try picture.limited(toLongSide: Self.previewSide).jpeg(quality: 70)))
    guard previews.count > Self.mostPreviews else { return }
    previews = stride(from: 0, to: previews.count, by: 2).map { previews[$0] }
    previewInterval *= 2
  }
}
