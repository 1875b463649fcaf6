import Basics

/// Lays small pictures on one canvas, for the detector to search in one run.
///
/// A run takes time in proportion to the canvas's pixels, and changing the input's shape takes even longer. So all
/// small pictures use the same canvas size, and the smallest ones share a run.
struct ContactSheet {
  private static let size = PixelSize(side: 288)
  private static let cell = 96
  /// The cells that hold pictures. They are the corners and the middle, which leaves black beside every picture.
  private static let slots = [(x: 0, y: 0), (x: 2, y: 0), (x: 1, y: 1), (x: 0, y: 2), (x: 2, y: 2)]

  let detector: any FaceDetector

  /// Returns the faces of each picture, the best first. No picture may be larger than the sheet.
  func detect(in pictures: [Bitmap], minimumScore: Float) throws -> [[Detection]] {
    let fitCells = pictures.allSatisfy { $0.size.longSide <= Self.cell }
    return try pictures.chunks(of: fitCells ? Self.slots.count : 1).flatMap { batch in
      var canvas = Bitmap(width: Self.size.width, height: Self.size.height) { _ in }
      for (picture, slot) in zip(batch, Self.slots) {
        canvas.paste(picture, x: slot.x * Self.cell, y: slot.y * Self.cell)
      }
      let found = try detector.detect(in: canvas, minimumScore: minimumScore)
      return zip(batch, Self.slots).map { Self.faces(among: found, in: $0.size, at: $1) }
    }
  }

  private static func faces(among found: [Detection], in picture: PixelSize, at slot: (x: Int, y: Int)) -> [Detection] {
    let width = Double(picture.width)
    let height = Double(picture.height)
    let sheet = Box(
      x: Double(-slot.x * cell) / width, y: Double(-slot.y * cell) / height, width: Double(size.width) / width,
      height: Double(size.height) / height)
    return found.map { $0.mapped(from: sheet) }.filter {
      (0...1).contains($0.box.midX) && (0...1).contains($0.box.midY)
    }
  }
}
