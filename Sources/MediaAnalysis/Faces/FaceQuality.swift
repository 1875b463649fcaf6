import Basics

/// Estimates how well a face can be recognized, by a model or by the user. Each factor runs from 0 to 1.
enum FaceQuality {
  static func of(_ detection: Detection, in picture: PixelSize, aligned: Bitmap) -> Float {
    let pixels = (detection.box.area * Double(picture.width * picture.height)).squareRoot()
    // Past 80 pixels the embedder gains nothing, but a larger face still makes the better cover.
    let size = 0.9 * ramp(pixels, 12, 80) + 0.1 * ramp(pixels, 80, 240)
    let sharpness = ramp(detail(inMiddleOf: aligned), 0.01, 0.12)
    let certainty = ramp(Double(detection.score), 0.5, 0.95)
    let frontal = 1 - 0.6 * ramp(turn(of: detection, in: picture), 0.05, 0.6)
    return Float(size * (0.3 + 0.7 * sharpness) * certainty * frontal)
  }

  /// Returns whether the face is turned aside, and is large enough for that to be its main weakness.
  static func isSideways(_ detection: Detection, in picture: PixelSize) -> Bool {
    detection.box.height * Double(picture.height) >= 80 && turn(of: detection, in: picture) > 0.25
  }

  /// Returns whether the face has detail down to about a thirtieth of its width. A face that is out of focus or
  /// enlarged does not.
  static func isSharp(_ detection: Detection, in picture: any PixelSource) throws -> Bool {
    let size = picture.size.part(detection.box)
    guard size.shortSide >= 8 else { return false }
    let face = try picture.part(detection.box, at: size.scaled(by: min(1, 32 / Double(size.shortSide))))
    // In a smaller face, neighbouring pixels differ more even if it is blurred, so more detail is required.
    let needed = 9.6 / Double(face.size.shortSide)
    return detail(of: face, columns: 1..<face.width - 1, rows: 1..<face.height - 1) >= needed
  }

  /// Returns how far the nose is to one side, as a fraction of the distance from the eyes to the mouth.
  static func turn(of detection: Detection, in picture: PixelSize) -> Double {
    let points = detection.landmarks.map { $0 * Point(picture) }
    let eyes = (points[0] + points[1]) / 2
    let axis = (points[3] + points[4]) / 2 - eyes
    let nose = points[2] - eyes
    return abs(axis.x * nose.y - axis.y * nose.x) / max((axis * axis).sum(), 1e-6)
  }

  private static func detail(inMiddleOf face: Bitmap) -> Double {
    detail(of: face, columns: face.width / 4..<face.width * 3 / 4, rows: face.height * 3 / 10..<face.height * 9 / 10)
  }

  /// Measures fine detail relative to contrast, so that a dim face does not count as blurred.
  private static func detail(of face: Bitmap, columns: Range<Int>, rows: Range<Int>) -> Double {
    var edges = 0
    var sum = 0
    var squares = 0
    var count = 0
    let row = face.width * 3
    face.pixels.withUnsafeBufferPointer { pixels in
      for y in rows {
        for x in columns {
          let green = y * row + x * 3 + 1
          let value = Int(pixels[green])
          let around =
            Int(pixels[green - 3]) + Int(pixels[green + 3]) + Int(pixels[green - row]) + Int(pixels[green + row])
          edges += abs(4 * value - around)
          sum += value
          squares += value * value
          count += 1
        }
      }
    }
    let mean = Double(sum) / Double(count)
    let contrast = max(Double(squares) / Double(count) - mean * mean, 0).squareRoot()
    return Double(edges) / Double(count) / (contrast + 8)
  }
}

/// Returns 0 up to `low` and 1 from `high` on, with a straight line between them.
func ramp(_ value: Double, _ low: Double, _ high: Double) -> Double {
  ((value - low) / (high - low)).clamped(to: 0...1)
}
