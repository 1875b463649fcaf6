import Basics
import Foundation
import Media

/// Follows faces from frame to frame, so that a stay is one face however long it lasts.
final class FaceTracker {
  /// What one frame showed.
  struct View {
    /// The faces in the frame, the largest first.
    var sightings: [FaceSighting] = []
    /// How well the frame's best face can be recognized, from 0 to 1.
    var bestQuality = 0.0
  }

  private struct Stay {
    let number: Int
    let start: Double
    var lastSeen: Double
    var lastBox: Box
    var lastChecked: Double
    /// The highest `promise` so far. It rates a frame from the detection alone, which is cheaper than an embedding.
    var bestPromise: Double
    var sightings = 1
    var best: (face: FoundFace, time: Double)
    /// The vectors of the best few frames.
    var vectors: [(quality: Float, vector: FaceVector)]

    var vector: FaceVector { FaceVector(mean: vectors.map(\.vector)) }
  }

  /// Someone who is out of view for more than this many seconds has left.
  private static let absence = 4.0
  /// A face that is followed by its position alone is compared with its stay's vector after this many seconds.
  private static let recheck = 2.5
  private static let sameStay: Float = 0.4
  /// The similarity that is enough if the position matches too. It is low, so that a turned head does not end a stay.
  private static let stillSameStay: Float = 0.15
  /// Only this many faces are followed in a frame, which limits the work on a crowd.
  private static let mostFaces = 12

  private let finder: FaceFinder
  private var open: [Stay] = []
  private var closed: [Stay] = []
  private var lastTime = 0.0
  private var frameCount = 0

  init(finder: FaceFinder) { self.finder = finder }

  func observe(_ frame: VideoFrame, picture: Bitmap, isAfterCut: Bool) throws -> View {
    let time = frame.time
    defer {
      lastTime = time
      frameCount += 1
    }
    closed += open.filter { time - $0.lastSeen > Self.absence && $0.lastSeen < lastTime }
    open.removeAll { time - $0.lastSeen > Self.absence && $0.lastSeen < lastTime }
    let found = try finder.detect(in: picture, minimumScore: 0.75, alwaysLooksTwice: frameCount % 3 == 0)
    let detections = Array(found.sorted { $0.box.area > $1.box.area }.prefix(Self.mostFaces))
    let nearby = bestPairs(detections.indices, open.indices, minimum: 0.01) { face, stay in
      isAfterCut || open[stay].lastSeen < min(lastTime, time - 1.1)
        ? 0 : 1 - Self.distance(open[stay].lastBox, detections[face].box) / 1.5
    }

    var doubtful: [Int] = []
    var taken: Set<Int> = []
    for (index, detection) in detections.enumerated() {
      guard let stay = nearby[index] else {
        doubtful.append(index)
        continue
      }
      let distance = Self.distance(open[stay].lastBox, detection.box)
      if time - open[stay].lastChecked >= Self.recheck || Self.promise(detection) > open[stay].bestPromise * 1.15
        || distance > 0.7
      {
        doubtful.append(index)
      } else {
        see(stay, detection, at: time)
        taken.insert(stay)
      }
    }
    if !doubtful.isEmpty {
      let isSmall = doubtful.contains { detections[$0].box.width * Double(picture.width) < 110 }
      let faces = try finder.describe(
        doubtful.map { detections[$0] }, in: isSmall ? frame.bitmap(longSide: 1920) : picture)
      let known = open.map(\.vector)
      let pairs = bestPairs(faces.indices, open.indices, minimum: 0) { face, stay in
        let needed = nearby[doubtful[face]] == stay ? Self.stillSameStay : Self.sameStay
        return taken.contains(stay) ? -1 : Double(faces[face].vector.similarity(to: known[stay]) - needed)
      }
      for (index, face) in faces.enumerated() { add(face, detections[doubtful[index]], to: pairs[index], at: time) }
    }
    return view(of: detections, in: picture.size, at: time)
  }

  private func view(of detections: [Detection], in picture: PixelSize, at time: Double) -> View {
    var view = View()
    for detection in detections {
      guard let stay = open.first(where: { $0.lastSeen == time && $0.lastBox == detection.box }) else { continue }
      let shareOfBest = min(1, Self.promise(detection) / stay.bestPromise)
      view.bestQuality = max(view.bestQuality, Double(stay.best.face.quality) * shareOfBest)
      view.sightings.append(
        FaceSighting(
          stay: stay.number, time: time, box: detection.box.intersection(.whole),
          size: max(detection.side(in: picture), 1) / Double(picture.shortSide),
          facing: 1 - ramp(FaceQuality.turn(of: detection, in: picture), 0.15, 0.6)))
    }
    return view
  }

  /// Returns the stays in order of arrival. A face that was seen in only one frame must have a high confidence.
  func stays(until end: Double) -> [FoundFace] {
    (closed + open).filter { $0.sightings > 1 || $0.best.face.confidence >= 0.88 }.sorted(on: \.start).map { stay in
      var face = stay.best.face
      face.vector = stay.vector
      face.appearance = .init(
        start: stay.start, end: stay.lastSeen == lastTime ? end : min(end, stay.lastSeen + 0.25), best: stay.best.time)
      return face
    }
  }

  /// The best frame of each stay, by the stay's number.
  var bestFrames: [Int: HighlightReason.Sighting] {
    Dictionary(
      uniqueKeysWithValues: (closed + open).map { ($0.number, .init(time: $0.best.time, box: $0.best.face.box)) })
  }

  private func see(_ stay: Int, _ detection: Detection, at time: Double) {
    open[stay].lastSeen = time
    open[stay].lastBox = detection.box
    open[stay].sightings += 1
  }

  private func add(_ face: FoundFace, _ detection: Detection, to stay: Int?, at time: Double) {
    guard let stay else {
      let arrival = Stay(
        number: closed.count + open.count, start: time, lastSeen: time, lastBox: detection.box, lastChecked: time,
        bestPromise: Self.promise(detection),
        best: (face, time), vectors: [(face.quality, face.vector)])
      open.append(arrival)
      return
    }
    see(stay, detection, at: time)
    open[stay].lastChecked = time
    open[stay].bestPromise = max(open[stay].bestPromise, Self.promise(detection))
    open[stay].vectors = Array(
      (open[stay].vectors + [(face.quality, face.vector)]).sorted { $0.quality > $1.quality }.prefix(3))
    if face.quality > open[stay].best.face.quality { open[stay].best = (face, time) }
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
