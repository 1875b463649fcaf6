import Basics
import Foundation

extension FaceGroupAnalyzer {
  /// Returns where the eyes of a known face are in its picture, or nil if the face cannot be made out. Blocks.
  ///
  /// The result is the mean of the picture and its mirror image, whose errors partly cancel.
  package func eyes(ofFaceAt box: Box, in picture: Bitmap) throws -> (left: SIMD2<Double>, right: SIMD2<Double>)? {
    guard let own = try finder.levelledFace(at: box, in: picture)?.landmarks else { return nil }
    let mirror = Orientation.mirrored
    let mirrored = try finder.levelledFace(at: mirror.apply(to: box), in: mirror.apply(to: picture))?.landmarks
    let other = mirrored.map { [$0[1], $0[0]].map { Point(1 - $0.x, $0.y) } } ?? own
    return ((own[0] + other[0]) / 2, (own[1] + other[1]) / 2)
  }
}

extension FaceFinder {
  /// The detector's landmarks are several times more exact in a face of 200 pixels than in one of 100.
  private static let closeViewSide = 448

  /// The detector underrates how far a head leans. So it is shown the head a few times, each time turned by the lean
  /// that it last gave.
  fileprivate func levelledFace(at box: Box, in picture: Bitmap) throws -> Detection? {
    guard var face = try detection(at: box, in: picture) else { return nil }
    let around = try Surroundings(of: face.box, in: picture, times: 2, viewSide: Self.closeViewSide)
    for _ in 0..<3 {
      let eyes = (face.landmarks[1] - face.landmarks[0]) * Point(Double(picture.width), Double(picture.height))
      face =
        try around.face(undoing: atan2(eyes.y, eyes.x), by: detector, minimumScore: models.detection.hintScore) ?? face
    }
    return face
  }
}
