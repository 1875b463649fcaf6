import Basics

/// Lays small pictures on one canvas, for the detector to search in one run.
///
/// A run costs the runtime about as much as the canvas's pixels do, and a change of shape costs more still. So every
/// small look has the same shape, and the smallest share a run.
struct ContactSheet {
  private static let size = PixelSize(side: 288)
  private static let cell = 96
  /// The corners and the middle, which leaves black beside every picture.
  private static let places = [(x: 0, y: 0), (x: 2, y: 0), (x: 1, y: 1), (x: 0, y: 2), (x: 2, y: 2)]

  let detector: any FaceDetector

  /// The faces of each picture, the best first. No picture may be larger than the sheet.
  func detect(in pictures: [Bitmap], minimumScore: Float) throws -> [[Detection]] {
    let fitCells = pictures.allSatisfy { $0.size.longSide <= Self.cell }
    return try pictures.chunks(of: fitCells ? Self.places.count : 1).flatMap { batch in
      var canvas = Bitmap(width: Self.size.width, height: Self.size.height) { _ in }
      for (picture, place) in zip(batch, Self.places) {
        canvas.paste(picture, x: place.x * Self.cell, y: place.y * Self.cell)
      }
      let found = try detector.detect(in: canvas, minimumScore: minimumScore)
      return zip(batch, Self.places).map { Self.faces(among: found, in: $0.size, at: $1) }
    }
  }

  private static func faces(among found: [Detection], in picture: PixelSize, at place: (x: Int, y: Int)) -> [Detection]
  {
    let width = Double(picture.width)
    let height = Double(picture.height)
    let sheet = Box(
      x: Double(-place.x * cell) / width, y: Double(-place.y * cell) / height, width: Double(size.width) / width,
      height: Double(size.height) / height)
    return found.map { $0.mapped(from: sheet) }.filter {
      (0...1).contains($0.box.midX) && (0...1).contains($0.box.midY)
    }
  }
}
