import Basics
import Foundation

typealias Point = SIMD2<Double>

extension Point {
  init(_ size: PixelSize) { self.init(Double(size.width), Double(size.height)) }
}

/// A face as the detector saw it. Positions run from 0 to 1 across the picture.
struct Detection: Sendable {
  var box: Box
  /// The eyes, the tip of the nose and the corners of the mouth. In each pair, the one on the picture's left comes
  /// first.
  var landmarks: [Point]
  var score: Float
  /// How far clockwise the head was assumed to be rotated when the detector looked at it, in radians.
  var turn = 0.0

  /// Returns the face's width in pixels, which is the shorter side of its box.
  func side(in picture: PixelSize) -> Double {
    min(box.width * Double(picture.width), box.height * Double(picture.height))
  }

  /// Returns how far clockwise the head leans according to its landmarks, from -π to π.
  func lean(in picture: PixelSize) -> Double {
    let eyesToMouth = landmarks[3] + landmarks[4] - landmarks[0] - landmarks[1]
    return atan2(-eyesToMouth.x * Double(picture.width), eyesToMouth.y * Double(picture.height))
  }

  /// Returns this face as it lies after its picture is rotated clockwise. The picture must be square, or the angle a
  /// multiple of 90°.
  func turned(by angle: Double) -> Detection {
    let right = Point(cos(angle), sin(angle))
    func moved(_ point: Point) -> Point { 0.5 + right * (point.x - 0.5) + Point(-right.y, right.x) * (point.y - 0.5) }
    let middle = moved(Point(box.midX, box.midY))
    // A head is round, so its box does not grow when it is rotated, as a rectangle's would.
    let shares = right * right
    let turnedBox = Box(
      midX: middle.x, midY: middle.y, width: box.width * shares.x + box.height * shares.y,
      height: box.height * shares.x + box.width * shares.y)
    return Detection(box: turnedBox, landmarks: landmarks.map(moved), score: score, turn: turn + angle)
  }

  /// Converts a detection in a part of a picture to the coordinates of the whole picture.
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
  /// Keeps only the best of any detections that show the same face.
  func withoutOverlaps() -> [Detection] {
    sorted { $0.score > $1.score }.reduce(into: []) { kept, candidate in
      if !kept.contains(where: { $0.box.overlap(candidate.box) > 0.3 }) { kept.append(candidate) }
    }
  }
}
