import Basics
import Foundation
import Media

/// Follows faces from frame to frame.
///
/// A track follows one person also across cuts and short absences, which gives them a better vector. It is made of
/// stays, in each of which the person is in view throughout. Each stay becomes one face.
final class FaceTracker {
  /// What one frame showed.
  struct View {
    /// The faces in the frame, the largest first.
    var sightings: [FaceSighting] = []
    /// How well the frame's best face can be recognized, from 0 to 1.
    var bestQuality = 0.0
  }

  /// What the camera did since the frame before.
  struct Change {
    /// Whether the picture has just been replaced, by a cut or by wild movement.
    var hasJumped = false
    /// The time of the last frame before a cut.
    var cut: Double?
    var hasSwept = false
  }

  private struct Stay {
    let start: Double
    /// It is nil while the stay goes on.
    var end: Double?
    var best: (face: FoundFace, time: Double)
    var path: [HighlightReason.Sighting]
  }

  private struct Track {
    let number: Int
    var stays: [Stay]
    /// The detector's second opinions of the frames that were embedded. It is nil once a frame has left no doubt.
    var opinions: [Double]? = []
    var lastSeen: Double
    var lastBox: Box
    var lastChecked: Double
    /// The highest `promise` so far. It rates a frame from the detection alone, which is cheaper than an embedding.
    var bestPromise: Double
    var sightings = 0
    var best: (face: FoundFace, time: Double)
    /// The vectors of the best few frames.
    var vectors: [(quality: Float, vector: FaceVector)]

    var vector: FaceVector { FaceVector(mean: vectors.map(\.vector)) }
  }

  /// A track ends when its face has not been found for this many seconds.
  private static let absence = 4.0
  /// A face that is not found for longer than this, which is more than one frame, may have left.
  private static let blink = 1.1
  /// A face that returns to the same spot before a still camera within this many seconds has only turned away.
  private static let turningAway = 2.6
  /// A stay lasts this long after the last frame that shows it, which is half of the time to the next one.
  private static let afterLastSighting = 0.25
  /// A face that is followed by its position alone is compared with its track's vector after this many seconds.
  private static let recheck = 2.5
  private static let sameTrack: Float = 0.4
  /// The similarity that is enough if the position matches too. It is low, so that a turned head does not end a track.
  private static let stillSameTrack: Float = 0.15
  /// Only this many faces are followed in a frame, which limits the work on a crowd.
  private static let mostFaces = 12

  private let finder: FaceFinder
  private var open: [Track] = []
  private var closed: [Track] = []
  private var lastTime = 0.0
  private var lastSweep = -Double.infinity
  private var frameCount = 0

  init(finder: FaceFinder) { self.finder = finder }

  func observe(_ frame: VideoFrame, picture: Bitmap, change: Change) throws -> View {
    let time = frame.time
    if change.hasSwept { lastSweep = time }
    if let cut = change.cut { for track in open.indices { endStay(of: track, by: cut) } }
    defer {
      lastTime = time
      frameCount += 1
    }
    closed += open.filter { time - $0.lastSeen > Self.absence && $0.lastSeen < lastTime }
    open.removeAll { time - $0.lastSeen > Self.absence && $0.lastSeen < lastTime }
    let found = try finder.detect(in: picture, minimumScore: 0.75, alwaysLooksTwice: frameCount % 3 == 0)
    let detections = Array(found.sorted { $0.box.area > $1.box.area }.prefix(Self.mostFaces))
    let nearby = bestPairs(detections.indices, open.indices, minimum: 0.01) { face, track in
      !isPositionKnown(of: track, at: time) || change.hasJumped
        ? 0 : 1 - Self.distance(open[track].lastBox, detections[face].box) / 1.5
    }

    var doubtful: [Int] = []
    var taken: Set<Int> = []
    for (index, detection) in detections.enumerated() {
      guard let track = nearby[index] else {
        doubtful.append(index)
        continue
      }
      let distance = Self.distance(open[track].lastBox, detection.box)
      if time - open[track].lastChecked >= Self.recheck || Self.promise(detection) > open[track].bestPromise * 1.15
        || distance > 0.7 || lastSweep > open[track].lastSeen
      {
        doubtful.append(index)
      } else {
        see(track, detection, at: time)
        taken.insert(track)
      }
    }
    if !doubtful.isEmpty {
      let isSmall = doubtful.contains { detections[$0].box.width * Double(picture.width) < 110 }
      let faces = try finder.describe(
        doubtful.map { detections[$0] }, in: isSmall ? frame.bitmap(longSide: 1920) : picture)
      let known = open.map(\.vector)
      let pairs = bestPairs(faces.indices, open.indices, minimum: 0) { face, track in
        let needed = nearby[doubtful[face]] == track ? Self.stillSameTrack : Self.sameTrack
        return taken.contains(track) ? -1 : Double(faces[face].vector.similarity(to: known[track]) - needed)
      }
      for (index, face) in faces.enumerated() {
        try add(face, detections[doubtful[index]], in: picture, to: pairs[index], at: time)
      }
    }
    return view(of: detections, in: picture.size, at: time)
  }

  private func view(of detections: [Detection], in picture: PixelSize, at time: Double) -> View {
    var view = View()
    for detection in detections {
      guard let track = open.first(where: { $0.lastSeen == time && $0.lastBox == detection.box }) else { continue }
      let shareOfBest = min(1, Self.promise(detection) / track.bestPromise)
      view.bestQuality = max(view.bestQuality, Double(track.best.face.quality) * shareOfBest)
      view.sightings.append(
        FaceSighting(
          track: track.number, time: time, box: detection.box.intersection(.whole),
          size: max(detection.side(in: picture), 1) / Double(picture.shortSide),
          facing: 1 - ramp(FaceQuality.turn(of: detection, in: picture), 0.15, 0.6)))
    }
    return view
  }

  /// Returns the stays in order of arrival. A face that was seen in only one frame must have a high confidence.
  func stays(until end: Double) -> [FoundFace] {
    let tracks = (closed + open).filter {
      $0.sightings > 1 || $0.best.face.confidence >= finder.models.detection.sureScore
    }
    return tracks.flatMap { track in
      let lastEnd = track.lastSeen == lastTime ? end : min(end, track.lastSeen + Self.afterLastSighting)
      let vector = track.vector
      return track.stays.map { stay in
        var face = stay.best.face
        face.vector = vector
        face.appearance = .init(start: stay.start, end: stay.end ?? lastEnd, best: stay.best.time)
        face.path = stay.path
        face.track = .init(number: track.number, isDoubtful: isDoubtful(track))
        return face
      }
    }.sorted { (face: FoundFace) in face.appearance?.start ?? 0 }
  }

  /// The best frame of each track that surely shows a face, by the track's number.
  var bestFrames: [Int: HighlightReason.Sighting] {
    Dictionary(
      uniqueKeysWithValues: (closed + open).filter { !isDoubtful($0) }.map {
        ($0.number, .init(time: $0.best.time, box: $0.best.face.box))
      })
  }

  private func see(_ track: Int, _ detection: Detection, at time: Double) {
    open[track].lastSeen = time
    open[track].lastBox = detection.box
    open[track].sightings += 1
    open[track].stays[open[track].stays.count - 1].path.append(
      .init(time: time, box: detection.box.intersection(.whole)))
  }

  private func wasMissed(_ track: Int, until time: Double) -> Bool {
    open[track].lastSeen < min(lastTime, time - Self.blink)
  }

  /// Returns whether a face near the track's last one is likely to be the same.
  private func isPositionKnown(of track: Int, at time: Double) -> Bool {
    let wasSweptAway = open[track].lastSeen < min(lastTime, lastSweep)
    return open[track].stays.last?.end == nil && !wasMissed(track, until: time) && !wasSweptAway
  }

  /// Returns whether a face that is found again at this time had left the picture.
  private func hadLeft(_ track: Int, returningAs detection: Detection, at time: Double) -> Bool {
    guard !isPositionKnown(of: track, at: time) else { return false }
    return time - open[track].lastSeen > Self.turningAway || lastSweep > open[track].lastSeen
      || Self.distance(open[track].lastBox, detection.box) > 1
  }

  private func endStay(of track: Int, by time: Double) {
    let last = open[track].stays.count - 1
    let seen = open[track].lastSeen
    if open[track].stays[last].end == nil {
      open[track].stays[last].end = time.clamped(to: seen...seen + Self.afterLastSighting)
    }
  }

  private func add(_ face: FoundFace, _ detection: Detection, in picture: Bitmap, to track: Int?, at time: Double)
    throws
  {
    let stay = Stay(start: time, best: (face, time), path: [])
    guard let track else {
      let arrival = Track(
        number: closed.count + open.count, stays: [stay],
        lastSeen: time, lastBox: detection.box, lastChecked: time, bestPromise: Self.promise(detection),
        best: (face, time), vectors: [(face.quality, face.vector)])
      open.append(arrival)
      see(open.count - 1, detection, at: time)
      try verify(open.count - 1, detection, in: picture)
      return
    }
    if hadLeft(track, returningAs: detection, at: time) { endStay(of: track, by: time) }
    let last = open[track].stays.count - 1
    if open[track].stays[last].end != nil {
      open[track].stays.append(stay)
    } else if face.quality > open[track].stays[last].best.face.quality {
      open[track].stays[last].best = stay.best
    }
    see(track, detection, at: time)
    open[track].lastChecked = time
    open[track].bestPromise = max(open[track].bestPromise, Self.promise(detection))
    open[track].vectors = Array(
      (open[track].vectors + [(face.quality, face.vector)]).sorted { $0.quality > $1.quality }.prefix(3))
    if face.quality > open[track].best.face.quality { open[track].best = (face, time) }
    try verify(track, detection, in: picture)
  }

  private func verify(_ track: Int, _ detection: Detection, in picture: Bitmap) throws {
    if detection.score >= finder.models.detection.sureScore { open[track].opinions = nil }
    guard open[track].opinions != nil else { return }
    let opinion = try finder.secondOpinion(of: detection, in: picture)
    open[track].opinions?.append(opinion)
  }

  /// Returns whether a track probably shows no face, but a thing such as a ball between two hands.
  private func isDoubtful(_ track: Track) -> Bool {
    track.opinions.map { $0.mean < Double(finder.models.detection.secondScore) } ?? false
  }

  private static func promise(_ detection: Detection) -> Double {
    min(detection.box.width, 0.15) * pow(Double(detection.score), 4)
  }

  /// Returns the distance between the centres of two faces, in face widths.
  private static func distance(_ one: Box, _ other: Box) -> Double {
    hypot(
      (one.midX - other.midX) / max(one.width, other.width), (one.midY - other.midY) / max(one.height, other.height))
  }
}
