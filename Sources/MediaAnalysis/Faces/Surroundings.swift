import Basics
import Foundation

/// A square around one face, which can be viewed at any angle without going back to the whole picture.
struct Surroundings {
  private let square: Bitmap
  private let part: Box
  private let viewSide: Int

  /// Each view will be `viewSide` pixels square, and `factor` times as large as the face.
  init(of face: Box, in picture: any PixelSource, times factor: Double, viewSide: Int) throws {
    let width = Double(picture.size.width)
    let height = Double(picture.size.height)
    // The square must be wide enough for the corners of a view that is rotated by 45°.
    let side = viewSide * 3 / 2
    let extent = factor * max(face.width * width, face.height * height) * Double(side) / Double(viewSide)
    part = Box(midX: face.midX, midY: face.midY, width: extent / width, height: extent / height)
    square = try picture.part(part, at: PixelSize(side: side))
    self.viewSide = viewSide
  }

  /// Returns a view in which a head that is rotated clockwise by `turn` radians stands upright.
  func view(undoing turn: Double) -> Bitmap {
    let middle = Point(repeating: Double(square.width - 1) / 2)
    return Alignment(centre: middle, turn: turn, side: viewSide).cut(from: square, side: viewSide)
  }

  /// Detects the face in the middle of each view. Returns it in the coordinates of the whole picture, or nil if there
  /// is none.
  static func faces(in views: [(around: Surroundings, turn: Double)], on sheet: ContactSheet, minimumScore: Float)
    throws
    -> [Detection?]
  {
    let found = try sheet.detect(in: views.map { $0.around.view(undoing: $0.turn) }, minimumScore: minimumScore)
    return zip(views, found).map { $0.around.middleFace(among: $1, turn: $0.turn) }
  }

  /// Detects the face in the middle of one view, which may be too large for a sheet.
  func face(undoing turn: Double, by detector: any FaceDetector, minimumScore: Float) throws -> Detection? {
    middleFace(among: try detector.detect(in: view(undoing: turn), minimumScore: minimumScore), turn: turn)
  }

  private func middleFace(among found: [Detection], turn: Double) -> Detection? {
    let share = Double(viewSide) / Double(square.width)
    let inner = Box(midX: 0.5, midY: 0.5, width: share, height: share)
    return found.first { hypot($0.box.midX - 0.5, $0.box.midY - 0.5) < 0.2 && $0.box.height > 0.2 }?
      .turned(by: turn).mapped(from: inner).mapped(from: part)
  }
}
