import Basics
import Screen

/// Encodes pictures for one kind of terminal. It can be used on any thread.
package struct PictureEncoder: Hashable, Sendable {
  /// xterm cuts off a sixel picture with more pixels than this on a side.
  private static let largestSixel = 1000

  private var graphics: Graphics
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

  /// The encoder for a picture with text on top. Inside tmux, text would break up the characters that stand for a
  /// picture's pixels.
  package var underText: PictureEncoder {
    var encoder = self
    if isInTmux { encoder.graphics = .symbols }
    return encoder
  }

  package var hasFewColours: Bool { graphics == .symbols && [.basic, .off].contains(depth) }

  /// Returns how many pixels are worth supplying for an area of this many cells.
  /// - Parameter storedSide: The length of the picture's long side, beyond which it has no more detail.
  /// - Parameter isBrief: Whether the picture will soon be replaced, as a video frame or a stand-in is.
  package func pixelSize(for size: Size, storedSide: Int = .max, isBrief: Bool = false, isLinkSlow: Bool = false)
    -> PixelSize
  {
    let exact = PixelSize(width: size.width * cell.width, height: size.height * cell.height)
    let useful = exact.limited(toLongSide: storedSide)
    switch graphics {
    case .symbols: return exact.scaled(by: (size.width * size.height > 2000 ? 4 : 8) / Double(cell.width))
    case .sixel: return exact
    // These terminals scale a picture themselves. kitty gets fewer pixels, because its PNG has about seven times the
    // bytes of iTerm2's JPEG.
    case .kitty where isLinkSlow: return useful.limited(toLongSide: isBrief ? 240 : 800)
    case .iterm where isLinkSlow: return useful.limited(toLongSide: isBrief ? 480 : 1280)
    case .kitty, .iterm: return useful.limited(toLongSide: isBrief ? 640 : 1920)
    }
  }

  /// Returns the width of the thinnest line that still shows, in the pixels of `pixelSize`. A symbol has only two
  /// colours, and loses details that are much finer than itself.
  package func finestLine(for size: Size) -> Int {
    graphics == .symbols ? pixelSize(for: size).width / max(size.width, 1) / 2 : 1
  }

  /// Whether the top of an encoded picture can be shown alone. A tile at the screen's edge then needs no second
  /// encoding.
  package var canCutLater: Bool { graphics == .symbols || graphics == .kitty }

  /// Encodes a picture that fills `whole` cells, or only a part of those. Blocks.
  package func encode(_ picture: Bitmap, size whole: Size, part: Rect? = nil, isMoving: Bool, isLinkSlow: Bool = false)
    throws -> EncodedPicture
  {
    let size = part?.size ?? whole
    let visible = picture.part(part ?? Rect(whole), of: whole)
    if graphics == .symbols {
      let text = Chafa.symbols(visible, size: size, depth: depth, isUnicode: isUnicode, isMoving: isMoving)
      return EncodedPicture(
        text.split(separator: UInt8(ascii: "\n")).enumerated().map { .init(row: $0, bytes: Array($1)) })
    }
    let most = largestTile(of: visible.size, in: size, isMoving: isMoving, isLinkSlow: isLinkSlow)
    var pieces: [EncodedPicture.Piece] = []
    for row in stride(from: 0, to: size.height, by: most.height) {
      for column in stride(from: 0, to: size.width, by: most.width) {
        let tile = Rect(x: column, y: row, width: most.width, height: most.height).intersection(Rect(size))
        pieces += try encode(tile, of: visible, in: size)
      }
    }
    return EncodedPicture(pieces)
  }

  /// Returns the most cells that one piece may cover. On a slow connection a picture is sent in strips of about 25 kB,
  /// so that no key has to wait for all of it.
  private func largestTile(of pixels: PixelSize, in size: Size, isMoving: Bool, isLinkSlow: Bool) -> Size {
    var most = size
    if graphics == .sixel {
      most = Size(width: Self.largestSixel / cell.width, height: (Self.largestSixel - 6) / cell.height)
    }
    // kitty removes the previous video frame before the next arrives, so strips would flicker. Its frames are made
    // small instead.
    guard isLinkSlow, !(isMoving && graphics == .kitty) else { return most }
    let stripPixels = graphics == .iterm ? 100_000 : 12_000
    let rows = stripPixels * size.height / pixels.pixelCount
    return Size(width: most.width, height: min(max(rows, 1), most.height))
  }

  private func encode(_ tile: Rect, of picture: Bitmap, in size: Size) throws -> [EncodedPicture.Piece] {
    let pixels = picture.part(tile, of: size, scaledTo: graphics == .sixel ? pixelSize(for: tile.size) : nil)
    guard graphics == .kitty else {
      let bytes = graphics == .sixel ? Chafa.sixel(pixels) : try ITerm.encode(pixels, size: tile.size)
      return [EncodedPicture.Piece(column: tile.x, row: tile.y, bytes: bytes)]
    }
    return try Kitty.encode(pixels, size: tile.size, forTmux: isInTmux).map {
      EncodedPicture.Piece(row: tile.y + $0.row, bytes: $0.bytes, upload: $0.upload)
    }
  }
}

extension Bitmap {
  /// Returns the pixels under some of the cells that the picture fills.
  fileprivate func part(_ cells: Rect, of whole: Size, scaledTo wanted: PixelSize? = nil) -> Bitmap {
    let target =
      wanted
      ?? PixelSize(
        width: max(1, width * cells.width / whole.width), height: max(1, height * cells.height / whole.height))
    guard cells.size != whole || target != size else { return self }
    let (across, down) = (Double(whole.width), Double(whole.height))
    let region = Box(
      x: Double(cells.x) / across, y: Double(cells.y) / down, width: Double(cells.width) / across,
      height: Double(cells.height) / down)
    return resampled(region, to: target)
  }
}
