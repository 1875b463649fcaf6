import Basics
import Screen

/// Encodes pictures for one kind of terminal. It can be used on any thread.
package struct PictureEncoder: Hashable, Sendable {
  /// xterm cuts off a sixel picture with more pixels than this on a side.
  private static let largestSixel = 1000

  private let graphics: Graphics
  private let depth: ColourDepth
  private let isUnicode: Bool
  private let isInTmux: Bool
  private let cell: PixelSize

  package init(_ abilities: Abilities) {
    graphics = abilities.graphics.value
    depth = abilities.colours.value
    cell = abilities.cell
    isUnicode = abilities.isUnicode
    isInTmux = abilities.isInTmux
  }

  /// How many pixels are worth supplying for this many cells.
  package func pixelSize(for size: Size, isMoving: Bool) -> PixelSize {
    let exact = PixelSize(width: size.width * cell.width, height: size.height * cell.height)
    return switch graphics {
    case .symbols: exact.scaled(by: (size.width * size.height > 2000 ? 4 : 8) / Double(cell.width))
    case .sixel: exact
    // These terminals scale a picture themselves, and its bytes travel uncompressed.
    case .kitty, .iterm: exact.limited(toLongSide: isMoving ? 640 : 1920)
    }
  }

  /// In those pixels, the thinnest line that shows. A symbol has two colours, and loses whatever is much finer than itself.
  package func finestLine(for size: Size) -> Int {
    graphics == .symbols ? pixelSize(for: size, isMoving: false).width / max(size.width, 1) / 2 : 1
  }

  /// `size` may have fewer rows than `fullHeight`, to show only the top. Blocks.
  package func encode(_ picture: Bitmap, size: Size, fullHeight: Int, isMoving: Bool) -> EncodedPicture {
    let rows = max(1, picture.height * size.height / max(fullHeight, 1))
    let visible = picture.placed(on: PixelSize(width: picture.width, height: min(rows, picture.height)))
    switch graphics {
    case .kitty: return Kitty.encode(visible, size: size, forTmux: isInTmux)
    case .iterm: return EncodedPicture([.init(bytes: Chafa.iterm(visible, size: size))])
    case .sixel: return EncodedPicture(sixelTiles(visible, size: size))
    case .symbols:
      let text = Chafa.symbols(visible, size: size, depth: depth, isUnicode: isUnicode, isMoving: isMoving)
      return EncodedPicture(
        text.split(separator: UInt8(ascii: "\n")).enumerated().map { .init(row: $0, bytes: Array($1)) })
    }
  }

  private func sixelTiles(_ picture: Bitmap, size: Size) -> [EncodedPicture.Piece] {
    let most = Size(width: Self.largestSixel / cell.width, height: (Self.largestSixel - 6) / cell.height)
    return stride(from: 0, to: size.height, by: most.height).flatMap { row in
      stride(from: 0, to: size.width, by: most.width).map { column in
        let tile = Rect(x: column, y: row, width: most.width, height: most.height).intersection(Rect(size))
        let across = Double(size.width)
        let down = Double(size.height)
        let region = Box(
          x: Double(column) / across, y: Double(row) / down, width: Double(tile.width) / across,
          height: Double(tile.height) / down)
        let pixels = picture.resampled(region, to: pixelSize(for: tile.size, isMoving: false))
        return .init(column: column, row: row, bytes: Chafa.sixel(pixels))
      }
    }
  }
}
