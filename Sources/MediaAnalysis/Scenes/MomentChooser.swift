import Basics

/// Chooses the frames of a video that are worth a vector. It takes one from each shot, and one every few seconds within
/// a long shot.
struct MomentChooser {
  enum Choice {
    case newShot, sameShot
  }

  /// The least time between two chosen frames, in seconds. These are a little under whole seconds, because frames
  /// arrive unevenly, about twice a second.
  private static let betweenShots = 0.9
  private static let withinShot = 2.9
  private static let side = 24
  /// This and the next two thresholds are colour values from 0 to 255.
  private static let darkest: UInt8 = 16
  private static let leastCut = 16.0
  private static let leastChange = 20.0
  /// The share of the picture that must change before another frame is chosen.
  private static let leastChangedShare = 0.01

  private var previous: [UInt8] = []
  private var previousDifference = 0.0
  private var chosen: (time: Double, pixels: [UInt8])?
  private var hasCut = false

  /// Returns why this frame is chosen, or nil if it is skipped.
  mutating func choice(for picture: Bitmap, at time: Double) -> Choice? {
    let pixels = picture.resampled(to: PixelSize(side: Self.side)).pixels
    noteCut(before: pixels)
    guard pixels.contains(where: { $0 > Self.darkest }) else { return nil }
    if let chosen {
      guard time - chosen.time >= (hasCut ? Self.betweenShots : Self.withinShot) else { return nil }
      let changed = Self.differences(pixels, chosen.pixels).count { $0 > Self.leastChange }
      guard Double(changed) >= Self.leastChangedShare * Double(pixels.count) else { return nil }
    }
    let choice: Choice = hasCut || chosen == nil ? .newShot : .sameShot
    chosen = (time, pixels)
    hasCut = false
    return choice
  }

  /// Detects a cut. A swinging camera changes every pixel too, but it does so frame after frame, and keeps the same
  /// colours.
  private mutating func noteCut(before pixels: [UInt8]) {
    let difference = Self.differences(pixels, previous).mean
    let isSudden = difference > 2 * previousDifference || Self.recolouredShare(pixels, previous) > 0.5
    if difference > Self.leastCut && isSudden { hasCut = true }
    // The first frame says nothing about how much the picture usually changes.
    previousDifference = previous.isEmpty ? .infinity : difference
    previous = pixels
  }

  private static func differences(_ pixels: [UInt8], _ others: [UInt8]) -> [Double] {
    zip(pixels, others).map { abs(Double($0) - Double($1)) }
  }

  /// Sorts the pixels of both pictures into 64 colours. Returns the share that has no counterpart anywhere in the other
  /// picture.
  private static func recolouredShare(_ pixels: [UInt8], _ others: [UInt8]) -> Double {
    var surplus = [Int](repeating: 0, count: 64)
    for (picture, sign) in [(pixels, 1), (others, -1)] {
      for start in stride(from: 0, to: picture.count, by: 3) {
        surplus[picture[start..<start + 3].reduce(0) { $0 * 4 + Int($1) / 64 }] += sign
      }
    }
    return Double(surplus.filter { $0 > 0 }.reduce(0, +)) / Double(side * side)
  }
}
