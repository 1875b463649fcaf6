import Basics
import Foundation

typealias Point = SIMD2<Double>

extension Point {
  init(_ size: PixelSize) { self.init(Double(size.width), Double(size.height)) }
}

/// A face as the detector saw it. Positions run from 0 to 1 across the picture.
struct Detection: Sendable {
  var box: Box
  /// The eyes, the tip of the nose and the corners of the mouth, each pair from the picture's left.
  var landmarks: [Point]
  var score: Float
  /// How far clockwise, in radians, the head was taken to be turned when the detector looked at it.
  var turn = 0.0

  /// Its width in pixels, whichever way it lies.
  func side(in picture: PixelSize) -> Double {
    min(box.width * Double(picture.width), box.height * Double(picture.height))
  }

  /// How far clockwise the head leans by its landmarks, from -π to π.
  func lean(in picture: PixelSize) -> Double {
    let eyesToMouth = landmarks[3] + landmarks[4] - landmarks[0] - landmarks[1]
    return atan2(-eyesToMouth.x * Double(picture.width), eyesToMouth.y * Double(picture.height))
  }

  /// The same face once its picture is turned clockwise. The picture is square, or the angle is of whole quarters.
  func turned(by angle: Double) -> Detection {
    let right = Point(cos(angle), sin(angle))
    func moved(_ point: Point) -> Point { 0.5 + right * (point.x - 0.5) + Point(-right.y, right.x) * (point.y - 0.5) }
    let middle = moved(Point(box.midX, box.midY))
    // A head is round, so its box does not grow at a slant as a rectangle's would.
    let shares = right * right
    let turnedBox = Box(
      midX: middle.x, midY: middle.y, width: box.width * shares.x + box.height * shares.y,
      height: box.height * shares.x + box.width * shares.y)
    return Detection(box: turnedBox, landmarks: landmarks.map(moved), score: score, turn: turn + angle)
  }

  /// For a detection in a part of a picture: the same face in the whole.
  func mapped(from part: Box) -> Detection {
    let origin = Point(part.x, part.y)
    let scale = Point(part.width, part.height)
    let corner = origin + Point(box.x, box.y) * scale
    return Detection(
      box: Box(x: corner.x, y: corner.y, width: box.width * scale.x, height: box.height * scale.y),
      landmarks: landmarks.map { origin + $0 * scale }, score: score, turn: turn)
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
