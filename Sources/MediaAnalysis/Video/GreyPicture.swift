import Basics

/// A small picture of brightness alone.
struct GreyPicture {
  let width: Int
  let height: Int
  let values: [Int16]

  init(_ picture: Bitmap) {
    width = picture.width
    height = picture.height
    values = picture.pixels.withUnsafeBufferPointer { pixels in
      (0..<picture.width * picture.height).map { (index: Int) -> Int16 in
        let red = Int(pixels[index * 3])
        let green = Int(pixels[index * 3 + 1])
        let blue = Int(pixels[index * 3 + 2])
        return Int16(truncatingIfNeeded: (red * 77 + green * 150 + blue * 29) >> 8)
      }
    }
  }

  var mean: Double { Double(values.reduce(0) { $0 + Int($1) }) / Double(values.count) }

  var contrast: Double {
    let mean = mean
    return max(0, Double(values.reduce(0) { $0 + Int($1) * Int($1) }) / Double(values.count) - mean * mean).squareRoot()
  }

  /// The strength of the sharpest fiftieth of the detail. A subject in focus before a soft background counts as sharp.
  var sharpness: Double {
    var counts = [Int](repeating: 0, count: 256)
    values.withUnsafeBufferPointer { values in
      for index in width + 1..<max(width + 1, values.count - width - 1)
      where index % width != 0 && index % width != width - 1 {
        let around = values[index - 1] &+ values[index + 1] &+ values[index - width] &+ values[index + width]
        counts[Int(min(abs(4 &* values[index] &- around), 255))] += 1
      }
    }
    var remaining = values.count / 50
    for strength in (0..<256).reversed() {
      remaining -= counts[strength]
      if remaining < 0 { return Double(strength) }
    }
    return 0
  }

  /// Calls `body` for each row that both pictures cover, when this one shows `earlier` moved by `shift`.
  private func eachRow(
    of earlier: GreyPicture, shift: SIMD2<Int>, margin: Int, step: Int,
    _ body: (UnsafePointer<Int16>, UnsafePointer<Int16>, Int) -> Void
  ) -> Int {
    let left = max(0, shift.x) + margin
    let right = min(width, width + shift.x) - margin
    let rows = stride(from: max(0, shift.y) + margin, to: min(height, height + shift.y) - margin, by: step)
    guard left < right else { return 0 }
    var count = 0
    values.withUnsafeBufferPointer { now in
      earlier.values.withUnsafeBufferPointer { before in
        guard let now = now.baseAddress, let before = before.baseAddress else { return }
        for y in rows {
          body(now + y * width + left, before + (y - shift.y) * width + left - shift.x, right - left)
          count += right - left
        }
      }
    }
    return count
  }

  /// How far the whole picture has moved since `earlier`: the camera's doing.
  func shift(since earlier: GreyPicture) -> SIMD2<Int> {
    func cost(_ shift: SIMD2<Int>) -> Double {
      var sum: Int32 = 0
      let count = eachRow(of: earlier, shift: shift, margin: 0, step: 3) { now, before, length in
        // Capped, so that a large subject does not pull the estimate along.
        for x in 0..<length { sum &+= Int32(min(abs(now[x] &- before[x]), 24)) }
      }
      return count > 0 ? Double(sum) / Double(count) + 0.01 * Double(abs(shift.x) + abs(shift.y)) : .infinity
    }
    func best(around centre: SIMD2<Int>, reach: Int, step: Int) -> SIMD2<Int> {
      let offsets = Array(stride(from: -reach, through: reach, by: step))
      let candidates = offsets.flatMap { y in offsets.map { centre &+ SIMD2($0, y) } }
      return zip(candidates, candidates.map(cost)).min(on: \.1)?.0 ?? centre
    }
    return best(around: best(around: .zero, reach: 12, step: 2), reach: 1, step: 1)
  }

  /// The share of the picture that has changed in a way that the shift does not explain: the subject's doing.
  ///
  /// Each pixel is held against the range of its old neighbours, which forgives a fraction of a pixel and a slight turn.
  func change(since earlier: GreyPicture, shift: SIMD2<Int>) -> Double {
    let exposure = Int16((mean - earlier.mean).clamped(to: -12...12))
    var changed: Int32 = 0
    let width = width
    let count = eachRow(of: earlier, shift: shift, margin: 1, step: 1) { now, before, length in
      for x in 0..<length {
        let low = min(min(before[x &- 1], before[x &+ 1]), min(before[x], min(before[x &- width], before[x &+ width])))
        let high = max(max(before[x &- 1], before[x &+ 1]), max(before[x], max(before[x &- width], before[x &+ width])))
        let value = now[x] &- exposure
        changed &+= max(low &- value, value &- high) > 12 ? 1 : 0
      }
    }
    return count > 0 ? Double(changed) / Double(count) : 0
  }
}
