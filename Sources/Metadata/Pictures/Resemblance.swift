import Basics

/// The three ways in which two pictures can be alike. docs/methods/stacks.md gives the figures for the thresholds.
extension Sketch {
  private static let leastOfWholeCopy = 0.96
  /// The threshold is lower for a crop, because its pixels fall between those of the original.
  private static let leastOfCrop = 0.91
  private static let leastOfNearShot = 0.6
  private static let mostColourChangeInBurst = 25
  private static let colourChangesOfBrightening = 4...60
  /// How far the edges of a copy may be skewed or out of line, as a share of a side.
  private static let slack: Float = 0.015

  private static let shifts = stride(from: -3.0, through: 3, by: 1).flatMap { y in
    stride(from: -3.0, through: 3, by: 1).map { Box(x: $0 / 16, y: y / 16, width: 1, height: 1) }
  }

  /// Returns the likeness if one picture is a copy or a crop of the other, and otherwise nil. A separate shot fails
  /// because it is slightly rotated or shows something new.
  /// - Parameter area: Roughly where the other picture lies in this one.
  package func likeness(toCopy other: Sketch, at area: Box) -> Double? {
    if let likeness = likeness(toCopyOfSameTones: other, at: area) { return likeness }
    // Bright areas that are clipped in only one picture would mislead the alignment, so the darker one is brightened.
    guard Self.colourChangesOfBrightening.contains(colourDistance(to: other)) else { return nil }
    let gain = max(other.median, 1) / max(median, 1)
    return brightened(by: max(gain, 1)).likeness(toCopyOfSameTones: other.brightened(by: max(1 / gain, 1)), at: area)
  }

  private func likeness(toCopyOfSameTones other: Sketch, at area: Box) -> Double? {
    let (likeness, mapping) = SketchAlignment(self, other).fit(startingAt: [area])
    guard max(abs(mapping.across.y), abs(mapping.down.x)) < Self.slack else { return nil }
    let halves = SIMD2(mapping.across.x, mapping.down.y) / 2
    let offsets = SIMD2(mapping.across.z, mapping.down.z)
    let overhangs = SIMD4(lowHalf: halves + offsets, highHalf: halves - offsets) - 0.5
    let isWithin = overhangs.max() < Self.slack
    let isAround = overhangs.min() > -Self.slack
    guard isWithin || isAround else { return nil }
    return likeness >= (isWithin && isAround ? Self.leastOfWholeCopy : Self.leastOfCrop) ? likeness : nil
  }

  /// Returns the likeness if the two show the same scene from about the same viewpoint, and otherwise nil.
  package func likeness(toNearShot other: Sketch) -> Double? {
    guard colourDistance(to: other) <= Self.mostColourChangeInBurst else { return nil }
    let likeness = SketchAlignment(self, other).fit(startingAt: Self.shifts).likeness
    return likeness >= Self.leastOfNearShot ? likeness : nil
  }

  /// Returns whether the other picture could be an edit of this one, cropped to no less than half of each side.
  package func resembles(edit other: Sketch) -> Bool {
    var spans: [(start: Double, length: Double)] = []
    for length in stride(from: 0.5, through: 1, by: 0.125) {
      for start in stride(from: 0, through: 1 - length, by: 0.0625) { spans.append((start, length)) }
    }
    let crops = spans.flatMap { down in
      spans.map { Box(x: $0.start, y: down.start, width: $0.length, height: down.length) }
    }
    return SketchAlignment(self, other).fit(startingAt: crops).likeness >= Self.leastOfNearShot
  }
}
