import Basics

/// A part of a picture in whole pixels, measured from the top left.
struct PixelRect: Equatable {
  let x: Int
  let y: Int
  let size: PixelSize

  var maxX: Int { x + size.width }
  var maxY: Int { y + size.height }

  /// Returns nil if the two have no pixel in common.
  func intersection(_ other: PixelRect) -> PixelRect? {
    let left = max(x, other.x)
    let top = max(y, other.y)
    let common = PixelSize(width: min(maxX, other.maxX) - left, height: min(maxY, other.maxY) - top)
    return common.shortSide > 0 ? PixelRect(x: left, y: top, size: common) : nil
  }

  /// Returns the same pixels, measured from the corner of `outer`.
  func relative(to outer: PixelRect) -> PixelRect { PixelRect(x: x - outer.x, y: y - outer.y, size: size) }

  func box(in picture: PixelSize) -> Box {
    let width = Double(picture.width)
    let height = Double(picture.height)
    return Box(
      x: Double(x) / width, y: Double(y) / height, width: Double(size.width) / width,
      height: Double(size.height) / height)
  }
}

extension PixelRect {
  init(_ whole: PixelSize) { self.init(x: 0, y: 0, size: whole) }

  /// Makes a rectangle that covers the part of `box` inside the picture, with its edges at multiples of `step`. It is
  /// never empty.
  init(around box: Box, in picture: PixelSize, step: Int) {
    func span(_ low: Double, _ high: Double, length: Int) -> Range<Int> {
      let first = min(Int(low.clamped(to: 0...1) * Double(length)), length - 1) / step
      let last = max(Int(high.clamped(to: 0...1) * Double(length)) / step, first)
      return first * step..<min((last + 1) * step, length)
    }
    let across = span(box.x, box.maxX, length: picture.width)
    let down = span(box.y, box.maxY, length: picture.height)
    self.init(x: across.lowerBound, y: down.lowerBound, size: PixelSize(width: across.count, height: down.count))
  }
}
