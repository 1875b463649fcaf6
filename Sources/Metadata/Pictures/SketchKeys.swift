import Basics
import Foundation

/// The keys under which a sketch is indexed, and the keys to look up in order to find its copies.
///
/// A key holds the signs of the lowest cosine frequencies in the middle of the picture. Cropping moves the middle, so a
/// look-up tries a key for each area where the middle of a crop, or of the uncropped picture, could lie.
package struct SketchKeys: Sendable {
  private typealias Spectrum = [SIMD8<Float>]

  /// One side of another picture, measured along the same side of this one.
  private struct Span {
    let start: Double
    let length: Double
    /// For each pixel, its weight in each frequency of that span's middle.
    let weights: [SIMD8<Float>]

    init(start: Double, length: Double) {
      self.start = start
      self.length = length
      let side = Double(Sketch.side)
      let edges = (0...Sketch.side).map { edge in
        (((Double(edge) / side - start) / length - margin) / (1 - 2 * margin)).clamped(to: 0...1)
      }
      weights = zip(edges, edges.dropFirst()).map { from, to in
        var weights = SIMD8<Double>(repeating: to - from)
        for frequency in 1..<8 {
          let turn = Double.pi * Double(frequency)
          let rise: Double = sin(turn * to) - sin(turn * from)
          weights[frequency] = rise / turn * 2.0.squareRoot()
        }
        return SIMD8<Float>(weights)
      }
    }
  }

  private static let margin = 0.1
  /// The shares that a crop may cut off each edge. A crop between these values mostly shares a key with one of them.
  private static let cuts = [0, 0.04, 0.08]
  /// The number of weakest signs, which a copy may flip. A sketch is indexed with each of them both ways.
  private static let doubtfulBits = 3
  private static let order = 6
  /// The frequencies that make up a key. These 29 give few chance matches among a million photos.
  private static let frequencies: [SIMD2<Int>] = (1..<order * order).map { SIMD2($0 % order, $0 / order) }.filter {
    ($0 &* $0).wrappedSum() <= 29
  }
  private static let crops = cuts.flatMap { before in cuts.map { Span(start: before, length: 1 - before - $0) } }
  private static let surroundings = crops.map { Span(start: -$0.start / $0.length, length: 1 / $0.length) }

  package let filed: [Int]
  /// The keys to look up, each with the area of this picture that a picture with that key would show.
  package let sought: [Int: Box]

  package init(_ sketch: Sketch) {
    let values = sketch.values
    let whole = Self.spectrum(of: Self.rowSpectra(of: values, along: Self.crops[0]), along: Self.crops[0])
    let strengths = Self.frequencies.map { abs(whole[$0.y][$0.x]) }
    let doubtful = strengths.indices.sorted(on: { strengths[$0] }).prefix(Self.doubtfulBits)
    filed = doubtful.reduce([Self.key(of: whole)]) { keys, bit in keys + keys.map { $0 ^ (1 << bit) } }

    var sought: [Int: Box] = [:]
    for spans in [Self.crops, Self.surroundings] {
      for across in spans {
        let rows = Self.rowSpectra(of: values, along: across)
        for down in spans {
          let key = Self.key(of: Self.spectrum(of: rows, along: down))
          sought[key] = sought[key] ?? Box(x: across.start, y: down.start, width: across.length, height: down.length)
        }
      }
    }
    self.sought = sought
  }

  private static func rowSpectra(of values: [Float], along span: Span) -> [SIMD8<Float>] {
    (0..<Sketch.side).map { row in
      var sum = SIMD8<Float>()
      for (column, weights) in span.weights.enumerated() { sum += weights * values[row * Sketch.side + column] }
      return sum
    }
  }

  private static func spectrum(of rows: [SIMD8<Float>], along span: Span) -> Spectrum {
    (0..<order).map { frequency in
      var sum = SIMD8<Float>()
      for (row, weights) in zip(rows, span.weights) { sum += row * weights[frequency] }
      return sum
    }
  }

  private static func key(of spectrum: Spectrum) -> Int {
    var key = 0
    for (bit, frequency) in frequencies.enumerated() where spectrum[frequency.y][frequency.x] > 0 { key |= 1 << bit }
    return key
  }
}
