/// A rectangle in a picture. Its coordinates run from 0 to 1, measured from the top left corner.
package struct Box: Hashable, Codable, Sendable {
  package var x: Double
  package var y: Double
  package var width: Double
  package var height: Double

  package static let whole = Box(x: 0, y: 0, width: 1, height: 1)

  package init(x: Double, y: Double, width: Double, height: Double) {
    self.x = x
    self.y = y
    self.width = width
    self.height = height
  }

  package init(midX: Double, midY: Double, width: Double, height: Double) {
    self.init(x: midX - width / 2, y: midY - height / 2, width: width, height: height)
  }

  package var maxX: Double { x + width }
  package var maxY: Double { y + height }
  package var midX: Double { x + width / 2 }
  package var midY: Double { y + height / 2 }
  package var area: Double { width * height }

  /// Returns the nearest box that lies within `bounds`. It shrinks only if it is larger than `bounds`.
  package func moved(into bounds: Box) -> Box {
    let width = min(width, bounds.width)
    let height = min(height, bounds.height)
    return Box(
      x: max(bounds.x, min(x, bounds.maxX - width)), y: max(bounds.y, min(y, bounds.maxY - height)), width: width,
      height: height)
  }

  package func intersection(_ other: Box) -> Box {
    let left = max(x, other.x)
    let top = max(y, other.y)
    return Box(
      x: left, y: top, width: max(0, min(maxX, other.maxX) - left), height: max(0, min(maxY, other.maxY) - top))
  }

  /// Returns the smallest box that holds both.
  package func union(_ other: Box) -> Box {
    let (left, top) = (min(x, other.x), min(y, other.y))
    return Box(x: left, y: top, width: max(maxX, other.maxX) - left, height: max(maxY, other.maxY) - top)
  }

  /// Returns this box in the coordinates of a picture that has been cropped to `outer`.
  package func relative(to outer: Box) -> Box {
    Box(
      x: (x - outer.x) / outer.width, y: (y - outer.y) / outer.height, width: width / outer.width,
      height: height / outer.height)
  }

  /// Returns the area of the two boxes' intersection, divided by that of their union.
  package func overlap(_ other: Box) -> Double {
    let common = intersection(other).area
    return common > 0 ? common / (area + other.area - common) : 0
  }
}

/// Pairs the indices of `left` one to one with those of `right`, taking the highest scores first.
package func bestPairs(_ left: Range<Int>, _ right: Range<Int>, minimum: Double, score: (Int, Int) -> Double)
  -> [Int: Int]
{
  var candidates: [(score: Double, left: Int, right: Int)] = []
  for one in left {
    for other in right {
      let value = score(one, other)
      if value >= minimum { candidates.append((value, one, other)) }
    }
  }
  var pairs: [Int: Int] = [:]
  var taken: Set<Int> = []
  for candidate in candidates.sorted(by: { $0.score > $1.score }) where pairs[candidate.left] == nil {
    if taken.insert(candidate.right).inserted { pairs[candidate.left] = candidate.right }
  }
  return pairs
}

extension PixelSize {
  package func part(_ box: Box) -> PixelSize {
    PixelSize(width: Int(Double(width) * box.width), height: Int(Double(height) * box.height))
  }
}
