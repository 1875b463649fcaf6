import Basics

typealias Point = SIMD2<Double>

/// A face as the detector saw it. Positions run from 0 to 1 across the picture.
struct Detection: Sendable {
  var box: Box
  /// The eyes, the tip of the nose and the corners of the mouth, each pair from the picture's left.
  var landmarks: [Point]
  var score: Float

  /// For a detection in a part of a picture: the same face in the whole.
  func mapped(from part: Box) -> Detection {
    let origin = Point(part.x, part.y)
    let scale = Point(part.width, part.height)
    let corner = origin + Point(box.x, box.y) * scale
    return Detection(
      box: Box(x: corner.x, y: corner.y, width: box.width * scale.x, height: box.height * scale.y),
      landmarks: landmarks.map { origin + $0 * scale }, score: score)
  }
}

extension [Detection] {
  /// Keeps the best of the detections that show one face.
  func withoutOverlaps() -> [Detection] {
    sorted { $0.score > $1.score }.reduce(into: []) { kept, candidate in
      if !kept.contains(where: { $0.box.overlap(candidate.box) > 0.3 }) { kept.append(candidate) }
    }
  }
}
