import Basics
import CChafa
import Screen

/// A picture as the bytes that make the terminal show it.
package final class EncodedPicture: Sendable {
  /// Each is written at the start of its row of the picture's place.
  package let rows: [[UInt8]]
  package let byteCount: Int

  init(rows: [[UInt8]]) {
    self.rows = rows
    byteCount = rows.reduce(0) { $0 + $1.count }
  }
}

/// Encodes pictures for one kind of terminal. It can be used on any thread.
package struct PictureEncoder: Hashable, Sendable {
  private let depth: ColourDepth
  private let isUnicode: Bool
  private let cell: PixelSize

  package init(_ abilities: Abilities) {
    (depth, isUnicode, cell) = (abilities.colours.value, abilities.isUnicode, abilities.cell)
  }

  /// How many pixels are worth supplying for this many cells.
  package func pixelSize(for size: Size) -> PixelSize {
    PixelSize(width: size.width * cell.width, height: size.height * cell.height)
      .scaled(by: (size.width * size.height > 2000 ? 4 : 8) / Double(cell.width))
  }

  /// `size` may have fewer rows than `fullHeight`, to show only the top. Blocks.
  package func encode(_ picture: Bitmap, size: Size, fullHeight: Int, isMoving: Bool) -> EncodedPicture {
    let rows = max(1, picture.height * size.height / max(fullHeight, 1))
    let visible = picture.placed(on: PixelSize(width: picture.width, height: min(rows, picture.height)))
    let text = Chafa.print(visible, size: size, depth: depth) { configuration in
      let blocks = [CHAFA_SYMBOL_TAG_BLOCK, CHAFA_SYMBOL_TAG_SPACE]
      let tags =
        !isUnicode
        ? [CHAFA_SYMBOL_TAG_ASCII]
        : isMoving || depth == .basic ? [CHAFA_SYMBOL_TAG_VHALF, CHAFA_SYMBOL_TAG_SPACE] : blocks
      let symbols = chafa_symbol_map_new()
      defer { chafa_symbol_map_unref(symbols) }
      for tag in tags { chafa_symbol_map_add_by_tags(symbols, tag) }
      // Few fonts have the newer blocks, and a missing glyph spoils a face more than a coarse one.
      chafa_symbol_map_remove_by_range(symbols, 0x25A0, 0x10FFFF)
      chafa_canvas_config_set_symbol_map(configuration, symbols)
      chafa_canvas_config_set_work_factor(configuration, size.width * size.height > 2000 ? 0.3 : 0.6)
    }
    return EncodedPicture(rows: text.split(separator: UInt8(ascii: "\n")).map(Array.init))
  }
}

enum Chafa {
  /// chafa sets up its tables on first use, without a lock.
  private static let setUp: Void = {
    chafa_set_n_threads(1)
    chafa_canvas_unref(chafa_canvas_new(nil))
  }()

  static func print(_ picture: Bitmap, size: Size, depth: ColourDepth, configure: (OpaquePointer?) -> Void) -> [UInt8] {
    setUp
    let modes: [ColourDepth: ChafaCanvasMode] = [
      .truecolor: CHAFA_CANVAS_MODE_TRUECOLOR, .indexed: CHAFA_CANVAS_MODE_INDEXED_240,
      .basic: CHAFA_CANVAS_MODE_INDEXED_16_8,
    ]
    let configuration = chafa_canvas_config_new()
    chafa_canvas_config_set_geometry(configuration, Int32(size.width), Int32(size.height))
    chafa_canvas_config_set_canvas_mode(configuration, modes[depth] ?? CHAFA_CANVAS_MODE_FGBG)
    // The one optimization that every terminal understands.
    chafa_canvas_config_set_optimizations(configuration, CHAFA_OPTIMIZATION_REUSE_ATTRIBUTES)
    if depth == .indexed { chafa_canvas_config_set_color_space(configuration, CHAFA_COLOR_SPACE_DIN99D) }
    configure(configuration)
    let canvas = chafa_canvas_new(configuration)
    let sequences = chafa_term_db_get_fallback_info(chafa_term_db_get_default())
    defer {
      chafa_term_info_unref(sequences)
      chafa_canvas_unref(canvas)
      chafa_canvas_config_unref(configuration)
    }
    // chafa 1.12 shears a picture whose rows are not a multiple of four bytes long.
    let stride = (picture.width + 3) / 4 * 4
    let padded = picture.placed(on: PixelSize(width: stride, height: picture.height))
    chafa_canvas_draw_all_pixels(
      canvas, CHAFA_PIXEL_RGB8, padded.pixels, Int32(picture.width), Int32(picture.height), Int32(stride * 3))
    guard let text = chafa_canvas_print(canvas, sequences) else { return [] }
    defer { g_string_free(text, 1) }
    return Array(UnsafeRawBufferPointer(start: text.pointee.str, count: Int(text.pointee.len)))
  }
}
