import Basics

/// Whether print is darker or lighter than what it stands on.
enum Ink {
  case dark, light

  /// Returns a brightness as it would be if this ink were dark.
  func asDark(_ brightness: Double) -> Double { self == .dark ? brightness : 255 - brightness }
}

/// Says for each small block of a picture how bright its paper is, and which of its pixels may be ink.
///
/// All levels are those of dark ink. For light ink the picture is taken as its negative.
struct InkMap {
  struct Block {
    var darkest = UInt8.max
    var brightest = UInt8.min
    /// A pixel under this level is ink. It is 0 where there is none.
    var threshold = UInt8.min
  }

  static let blockSide = 8
  /// Print differs from its paper by at least this many levels.
  static let leastContrast = 32

  let ink: Ink
  let columns: Int
  let rows: Int
  private(set) var blocks: [Block]

  var flatShare: Double { Double(blocks.count { $0.darkest == $0.brightest }) / Double(max(blocks.count, 1)) }

  /// Returns the maps for both kinds of ink.
  static func both(of picture: GreyBitmap) -> [InkMap] {
    let (columns, rows) = (picture.width / blockSide, picture.height / blockSide)
    var blocks = [Block](repeating: Block(), count: columns * rows)
    picture.pixels.withUnsafeBytes { pixels in
      for index in blocks.indices {
        let corner = (index / columns * picture.width + index % columns) * blockSide
        var (darkest, brightest) = (SIMD8<UInt8>(repeating: .max), SIMD8<UInt8>.zero)
        for y in 0..<blockSide {
          let line = pixels.loadUnaligned(fromByteOffset: corner &+ y &* picture.width, as: SIMD8<UInt8>.self)
          darkest = pointwiseMin(darkest, line)
          brightest = pointwiseMax(brightest, line)
        }
        blocks[index] = Block(darkest: darkest.min(), brightest: brightest.max())
      }
    }
    let negative = blocks.map { Block(darkest: ~$0.brightest, brightest: ~$0.darkest) }
    return [
      InkMap(.dark, blocks, columns: columns, rows: rows), InkMap(.light, negative, columns: columns, rows: rows),
    ]
  }

  private init(_ ink: Ink, _ measured: [Block], columns: Int, rows: Int) {
    self.ink = ink
    self.columns = columns
    self.rows = rows
    blocks = measured
    for row in 0..<rows {
      for column in 0..<columns {
        var (darkest, paper) = (255, 0)
        for y in max(row - 1, 0)..<min(row + 2, rows) {
          for x in max(column - 1, 0)..<min(column + 2, columns) {
            let block = measured[y &* columns &+ x]
            darkest = min(darkest, Int(block.darkest))
            paper = max(paper, Int(block.brightest))
          }
        }
        let own = measured[row * columns + column]
        // A block's own paper counts, so that the edge of something brighter nearby does not make it ink. A block that
        // lies inside a thick stroke has none.
        let ownPaper = Int(own.brightest) * 2 > paper + darkest ? Int(own.brightest) : paper
        let depth = max(ownPaper - Int(own.darkest), (ownPaper - darkest) * 2 / 3)
        guard depth >= Self.leastContrast, case let threshold = ownPaper - depth * 9 / 20, threshold > own.darkest
        else {
          continue
        }
        blocks[row * columns + column].threshold = UInt8(threshold)
      }
    }
  }
}
