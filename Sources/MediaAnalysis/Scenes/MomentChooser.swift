import Basics

/// Chooses the frames of a video that are worth a vector: one of each shot, and of a long shot one every few seconds.
struct MomentChooser {
  enum Choice {
    case newShot, sameShot
  }

  /// In seconds. The looks come about twice a second, and not evenly.
  private static let betweenShots = 0.9
  private static let withinShot = 2.9
  private static let side = 24
  /// These are in steps of a colour's 256.
  private static let darkest: UInt8 = 16
  private static let leastCut = 16.0
  private static let leastChange = 20.0
  /// Of the picture, for a change to count.
  private static let leastChangedShare = 0.01

  private var previous: [UInt8] = []
  private var previousDifference = 0.0
  private var chosen: (time: Double, pixels: [UInt8])?
  private var hasCut = false

  /// Nil passes over the frame.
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

  /// A swinging camera changes every pixel too, but it does so look after look, and it keeps its colours.
  private mutating func noteCut(before pixels: [UInt8]) {
    let difference = Self.differences(pixels, previous).mean
    let isSudden = difference > 2 * previousDifference || Self.recolouredShare(pixels, previous) > 0.5
    if difference > Self.leastCut && isSudden { hasCut = true }
    // The first look tells nothing of how restless the picture is.
    previousDifference = previous.isEmpty ? .infinity : difference
    previous = pixels
  }

  private static func differences(_ pixels: [UInt8], _ others: [UInt8]) -> [Double] {
    zip(pixels, others).map { abs(Double($0) - Double($1)) }
  }

  /// The share of the pixels whose colour, of 64, has no counterpart anywhere in the other picture.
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
