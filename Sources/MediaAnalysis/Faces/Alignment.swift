import Basics
import Foundation

/// The rotation, scale and shift that best map a face's landmarks onto a template's points, by least squares.
///
/// The direction of the fit matters. Fitting the template to the landmarks instead would crop a profile more tightly
/// than in the embedder's training.
struct Alignment {
  /// The step in the picture that corresponds to one pixel to the right in the template.
  private var right: Point
  private var down: Point
  private var origin: Point

  init(from template: [Point], to landmarks: [Point]) {
    let templateMean = template.reduce(.zero, +) / Double(template.count)
    let landmarkMean = landmarks.reduce(.zero, +) / Double(landmarks.count)
    var sum = Point.zero
    var spread = 0.0
    for (from, to) in zip(template.map { $0 - templateMean }, landmarks.map { $0 - landmarkMean }) {
      sum += Point((from * to).sum(), from.x * to.y - from.y * to.x)
      spread += (to * to).sum()
    }
    right = sum * spread / max((sum * sum).sum(), 1e-9)
    down = Point(-right.y, right.x)
    origin = landmarkMean - right * templateMean.x - down * templateMean.y
  }

  /// Makes an unscaled alignment for a square that is rotated clockwise about a point of the picture.
  init(centre: Point, turn: Double, side: Int) {
    right = Point(cos(turn), sin(turn))
    down = Point(-right.y, right.x)
    origin = centre - (right + down) * Double(side - 1) / 2
  }

  /// Cuts out the aligned square, and asks the source only for the part that it covers.
  func cut(fromPartOf source: any PixelSource, side: Int) throws -> Bitmap {
    let size = Point(source.size)
    let middle = (origin + (right + down) * Double(side) / 2) / size
    // The extent has a margin for the pixels that the edges are interpolated from.
    let extent = (Point(abs(right.x) + abs(down.x), abs(right.y) + abs(down.y)) * Double(side + 2) + 4) / size
    let cutout = try source.cutout(around: Box(midX: middle.x, midY: middle.y, width: extent.x, height: extent.y))
    let scale = Point(cutout.bitmap.size) / (Point(cutout.region.width, cutout.region.height) * size)
    var local = self
    local.right *= scale
    local.down *= scale
    local.origin = (origin - Point(cutout.region.x, cutout.region.y) * size) * scale
    return local.cut(from: cutout.bitmap, side: side)
  }

  /// Cuts out the aligned square. Anything outside the picture is black, as in the embedder's training data.
  func cut(from picture: Bitmap, side: Int) -> Bitmap {
    // A large face is sampled more finely and then shrunk, or its fine detail would alias.
    let fineness = Int((right * right).sum().squareRoot().clamped(to: 1...3))
    let fine = side * fineness
    let right = self.right / Double(fineness)
    let down = self.down / Double(fineness)
    let start = origin - (right + down) * Double(fineness - 1) / 2
    let width = picture.width
    let limit = Point(Double(picture.width - 1), Double(picture.height - 1))
    let cut = Bitmap(width: fine, height: fine) { output in
      picture.pixels.withUnsafeBufferPointer { input in
        for y in 0..<fine {
          for x in 0..<fine {
            let at = start + right * Double(x) + down * Double(y)
            guard at.x >= 0, at.y >= 0, at.x < limit.x, at.y < limit.y else { continue }
            let fixedX = Int(at.x * 256)
            let fixedY = Int(at.y * 256)
            let across = fixedX & 255
            let below = fixedY & 255
            let corner = ((fixedY >> 8) &* width &+ (fixedX >> 8)) &* 3
            for channel in 0..<3 {
              let top = corner &+ channel
              let bottom = corner &+ channel &+ width &* 3
              let upper = Int(input[top]) &* (256 &- across) &+ Int(input[top &+ 3]) &* across
              let lower = Int(input[bottom]) &* (256 &- across) &+ Int(input[bottom &+ 3]) &* across
              let value = (upper &* (256 &- below) &+ lower &* below &+ 32768) >> 16
              output[(y &* fine &+ x) &* 3 &+ channel] = UInt8(truncatingIfNeeded: value)
            }
          }
        }
      }
    }
    return cut.resampled(to: PixelSize(side: side))
  }
}
