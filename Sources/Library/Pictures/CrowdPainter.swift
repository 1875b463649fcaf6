import Basics

/// Paints several faces into one tile, so that a list of strangers does not look like one person.
struct CrowdPainter: Sendable {
  private static let ground: [UInt8] = [52, 56, 66]
  private static let figure: [UInt8] = [104, 110, 124]

  private let size: PixelSize
  /// How many faces stand in each row, and how many rows there are.
  private let side: Int
  private let gap: Int

  init(faceCount: Int, size: PixelSize) {
    self.size = size
    side = faceCount > 4 ? 3 : 2
    gap = max(1, size.shortSide / 50)
  }

  var sizeOfFace: PixelSize {
    PixelSize(width: max(1, (size.width + gap) / side - gap), height: max(1, (size.height + gap) / side - gap))
  }

  /// Returns the tile. The faces must have `sizeOfFace`.
  func paint(_ faces: [Bitmap]) -> Bitmap {
    let cell = sizeOfFace
    var pixels: [UInt8] = []
    for y in 0..<size.height {
      let (row, down) = y.quotientAndRemainder(dividingBy: cell.height + gap)
      for x in 0..<size.width {
        let (column, across) = x.quotientAndRemainder(dividingBy: cell.width + gap)
        if row >= side || column >= side || across >= cell.width || down >= cell.height {
          pixels += Self.ground
        } else if let face = faces[safe: row * side + column] {
          pixels += face.pixels[((down * cell.width + across) * 3)...].prefix(3)
        } else {
          let isFigure = Self.isInFigure(x: Double(across) / Double(cell.width), y: Double(down) / Double(cell.height))
          pixels += isFigure ? Self.figure : Self.ground
        }
      }
    }
    return Bitmap(width: size.width, height: size.height, pixels: pixels)
  }

  /// Returns whether a point of the unit square lies in a round head or in the shoulders under it.
  private static func isInFigure(x: Double, y: Double) -> Bool {
    let circles = [(middle: 0.38, radius: 0.2), (middle: 1.02, radius: 0.38)]
    return circles.contains { (x - 0.5) * (x - 0.5) + (y - $0.middle) * (y - $0.middle) < $0.radius * $0.radius }
  }
}
