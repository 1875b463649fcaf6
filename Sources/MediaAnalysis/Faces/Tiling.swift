import Basics

/// Covers a picture with equal, overlapping tiles, so that the detector's memory does not grow with the picture.
struct Tiling {
  /// How far tiles overlap, in pixels. A face of up to this size lies entirely in some tile.
  private static let overlap = 112
  private static let longestSide = 1088

  let tiles: [Box]
  let tileSize: PixelSize
  private let picture: PixelSize

  init(of picture: PixelSize) {
    let across = Self.divide(picture.width)
    let down = Self.divide(picture.height)
    self.picture = picture
    tileSize = PixelSize(width: across.pixels, height: down.pixels)
    tiles = down.starts.flatMap { y in across.starts.map { Box(x: $0, y: y, width: across.share, height: down.share) } }
  }

  /// Returns whether the box touches a tile's edge inside the picture, and so may be only part of a face.
  func cuts(_ box: Box, atEdgeOf tile: Box) -> Bool {
    let marginX = 2 / Double(picture.width)
    let marginY = 2 / Double(picture.height)
    let cutsAcross =
      (tile.x > marginX && box.x < tile.x + marginX) || (tile.maxX < 1 - marginX && box.maxX > tile.maxX - marginX)
    let cutsDown =
      (tile.y > marginY && box.y < tile.y + marginY) || (tile.maxY < 1 - marginY && box.maxY > tile.maxY - marginY)
    return cutsAcross || cutsDown
  }

  private static func divide(_ length: Int) -> (starts: [Double], share: Double, pixels: Int) {
    guard length > longestSide else { return ([0], 1, length) }
    let count = (length - overlap - 1) / (longestSide - overlap) + 1
    let pixels = (length - overlap) / count + overlap
    let share = Double(pixels) / Double(length)
    return ((0..<count).map { (1 - share) * Double($0) / Double(count - 1) }, share, pixels)
  }
}
