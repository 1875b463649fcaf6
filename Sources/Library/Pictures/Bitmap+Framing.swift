import Basics
import Model

extension PixelSize {
  /// Returns the largest part of the picture that has the target's shape, with the subject in view.
  func region(filling target: PixelSize, keeping subject: Box?) -> Box {
    let across = min(1, target.aspect / aspect)
    let down = min(1, aspect / target.aspect)
    let x = ((subject?.midX ?? 0.5) - across / 2).clamped(to: 0...1 - across)
    let y = ((subject?.midY ?? 0.4) - down * 0.4).clamped(to: 0...1 - down)
    return Box(x: x, y: y, width: across, height: down)
  }
}

extension Bitmap {
  func fitted(in bounds: PixelSize) -> Bitmap { resampled(to: size.fitted(in: bounds)) }

  /// Crops and scales the picture to fill the target, keeping the subject in view.
  func filling(_ target: PixelSize, keeping subject: Box? = nil) -> Bitmap {
    resampled(size.region(filling: target, keeping: subject), to: target)
  }

  /// Draws a face's outline. The current face gets a thicker line as well as a colour, and a dark edge keeps the line
  /// visible on a light picture.
  mutating func draw(_ outline: PictureSource.Outline, showing region: Box, finestLine: Int) {
    let line = max(finestLine, size.longSide / 400, 1)
    let thickness = line * (outline.isCurrent ? 2 : 1)
    let box = outline.box.relative(to: region)
    frame(box, thickness: thickness + line, colour: [0, 0, 0])
    frame(box, thickness: thickness, colour: outline.isCurrent ? [255, 214, 64] : [255, 255, 255])
  }

  private mutating func frame(_ box: Box, thickness: Int, colour: [UInt8]) {
    let left = Int(box.x * Double(width))
    let right = Int(box.maxX * Double(width))
    let top = Int(box.y * Double(height))
    let bottom = Int(box.maxY * Double(height))
    for y in (top - thickness..<bottom + thickness).clamped(to: 0..<height) {
      for x in (left - thickness..<right + thickness).clamped(to: 0..<width)
      where x < left || x >= right || y < top || y >= bottom {
        for channel in 0..<3 { pixels[(y * width + x) * 3 + channel] = colour[channel] }
      }
    }
  }
}
