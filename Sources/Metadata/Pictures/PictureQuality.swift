import Basics

/// Measurements of how well a photo came out.
package struct PictureQuality: Sendable {
  /// A photo whose sharpness is below this has no part that is in focus and still.
  package static let blurred = 0.18
  /// A picture whose flatness reaches this was drawn by a program, since light through a lens is never quite even.
  package static let drawn = 0.6
  /// The score of a blurred or a drawn picture is multiplied by this.
  private static let flawFactor = 0.3

  /// The ratio of fine detail to coarse detail in the sharpest parts. It is about 0.1 for a smear, and 0.3 to 0.6 for a
  /// sharp photo.
  package let sharpness: Double
  /// How well the photo is exposed, from 0 for all black or all white to 1.
  package let exposure: Double
  /// The share of the picture that has exactly the colour of its surroundings.
  package let flatness: Double

  package init(sharpness: Double, exposure: Double, flatness: Double) {
    self.sharpness = sharpness
    self.exposure = exposure
    self.flatness = flatness
  }

  /// The overall quality, from 0 to 1.
  package var score: Double {
    let focus = max(0.02, (sharpness - 0.08) / (sharpness + 0.12)) * (sharpness < Self.blurred ? Self.flawFactor : 1)
    return focus * max(0.05, exposure) * (flatness >= Self.drawn ? Self.flawFactor : 1)
  }
}

extension PictureQuality {
  private static let tiles = 6
  /// The number of sharpest tiles that are measured. A portrait may be sharp in only this many.
  private static let tilesInFocus = 4
  /// The distance at which coarse detail is measured, in pixels.
  private static let reach = 3
  /// A pixel value outside this range counts as clipped to black or white.
  private static let unclipped: ClosedRange<UInt8> = 6...250

  /// Sums of squared second differences over one tile.
  private struct Detail {
    /// The horizontal and vertical sums, at a distance of one pixel (`fine`) and of `reach` pixels (`coarse`).
    var fine = SIMD2<Double>()
    var coarse = SIMD2<Double>()
    var flat = 0
    var count = 0
  }

  package init(of picture: Bitmap) {
    let details = Self.details(of: picture)
    var brightness = Correlation()
    var clipped = 0
    for pixel in stride(from: 0, to: picture.size.pixelCount, by: picture.size.pixelCount / 4000 | 1) {
      let value = picture.pixels[pixel * 3 + 1]
      brightness.add(Float(value), 0)
      clipped += Self.unclipped.contains(value) ? 0 : 1
    }
    let mean = Double(brightness.means.first)
    let light = ((mean - 10) / 70).clamped(to: 0...1) * ((250 - mean) / 60).clamped(to: 0...1)
    exposure = light * (1 - 0.7 * Double(clipped) / Double(brightness.count))
    flatness = Double(details.map(\.flat).reduce(0, +)) / Double(max(1, details.map(\.count).reduce(0, +)))

    // Grain in an empty tile must not count as detail. The allowance for it shrinks with the contrast, so that a dim
    // photo is not called blurred.
    let grain = 150 * (Double(brightness.deviations.first) / 55).clamped(to: 0.4...1)
    let ratios = details.map { $0.fine / ($0.coarse + grain * Double(max($0.count, 1))) }
    // A shake smears one direction and leaves the other sharp.
    let directions = SIMD2(Self.inFocus(ratios.map(\.x)), Self.inFocus(ratios.map(\.y)))
    let evenness = directions.min() / max(directions.max(), 1e-6)
    sharpness = Self.inFocus(ratios.map { $0.min() }) * evenness.squareRoot()
  }

  private static func inFocus(_ ratios: [Double]) -> Double {
    (ratios.sorted().suffix(tilesInFocus).reduce(0, +) / Double(tilesInFocus)).squareRoot()
  }

  private static func details(of picture: Bitmap) -> [Detail] {
    var details = [Detail](repeating: Detail(), count: tiles * tiles)
    let rowBytes = picture.width * 3
    let tileBytes = (picture.width - 2 * reach) / tiles * 3
    guard tileBytes > 0 else { return details }
    // An odd step keeps the sampled rows from all falling on the same row of JPEG's blocks.
    let step = picture.height / 100 | 1
    picture.pixels.withUnsafeBufferPointer { pixels in
      guard let pixels = pixels.baseAddress else { return }
      for y in stride(from: reach, to: picture.height - reach, by: step) {
        for column in 0..<tiles {
          let start = pixels + y * rowBytes + reach * 3 + column * tileBytes
          add(start, count: tileBytes, rowBytes: rowBytes, to: &details[y * tiles / picture.height * tiles + column])
        }
      }
    }
    return details
  }

  private static func add(_ bytes: UnsafePointer<UInt8>, count: Int, rowBytes: Int, to detail: inout Detail) {
    func energy(at distance: Int) -> Double {
      var sum: Int32 = 0
      for index in 0..<count {
        let bend = Int16(bytes[index]) &* 2 &- Int16(bytes[index &- distance]) &- Int16(bytes[index &+ distance])
        sum &+= Int32(bend) &* Int32(bend)
      }
      return Double(sum)
    }
    detail.fine += SIMD2(energy(at: 3), energy(at: rowBytes))
    detail.coarse += SIMD2(energy(at: reach * 3), energy(at: reach * rowBytes))
    var flat: Int16 = 0
    for index in 0..<count {
      let change = (bytes[index] ^ bytes[index &+ reach * 3]) | (bytes[index] ^ bytes[index &+ reach &* rowBytes])
      flat &+= change == 0 ? 1 : 0
    }
    detail.flat += Int(flat)
    detail.count += count
  }
}
