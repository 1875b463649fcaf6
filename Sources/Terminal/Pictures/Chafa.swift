import Basics
import CChafa
import Screen

/// Turns pixels into symbols and sixels. Every call blocks.
enum Chafa {
  /// chafa sets up its tables on first use without a lock, so this does it once before any thread draws.
  private static let setUp: Void = {
    chafa_set_n_threads(1)
    chafa_canvas_unref(chafa_canvas_new(nil))
  }()

  /// Draws a picture with text symbols. Returns the rows, separated by newlines.
  static func symbols(_ picture: Bitmap, size: Size, depth: ColourDepth, isUnicode: Bool, isMoving: Bool) -> [UInt8] {
    print(picture, size: size) { configuration in
      let modes: [ColourDepth: ChafaCanvasMode] = [
        .truecolor: CHAFA_CANVAS_MODE_TRUECOLOR, .indexed: CHAFA_CANVAS_MODE_INDEXED_240,
        .basic: CHAFA_CANVAS_MODE_INDEXED_16_8,
      ]
      chafa_canvas_config_set_canvas_mode(configuration, modes[depth] ?? CHAFA_CANVAS_MODE_FGBG)
      if depth == .indexed { chafa_canvas_config_set_color_space(configuration, CHAFA_COLOR_SPACE_DIN99D) }
      // Preprocessing would stretch the contrast, and turn a night sky into white noise.
      chafa_canvas_config_set_preprocessing_enabled(configuration, 0)
      // This is the only optimization that every terminal understands.
      chafa_canvas_config_set_optimizations(configuration, CHAFA_OPTIMIZATION_REUSE_ATTRIBUTES)
      chafa_canvas_config_set_work_factor(configuration, size.width * size.height > 2000 ? 0.3 : 0.6)

      let symbols = chafa_symbol_map_new()
      defer { chafa_symbol_map_unref(symbols) }
      let blocks = isMoving || depth == .basic ? CHAFA_SYMBOL_TAG_VHALF : CHAFA_SYMBOL_TAG_BLOCK
      for tag in isUnicode ? [blocks, CHAFA_SYMBOL_TAG_SPACE] : [CHAFA_SYMBOL_TAG_ASCII] {
        chafa_symbol_map_add_by_tags(symbols, tag)
      }
      // Few fonts have the newer block characters, and a missing glyph spoils a face more than a coarse one does.
      chafa_symbol_map_remove_by_range(symbols, 0x25A0, 0x10FFFF)
      chafa_canvas_config_set_symbol_map(configuration, symbols)

      // Shade characters mix two colours, which is the only way to show grey on a terminal without colours.
      let shades = chafa_symbol_map_new()
      defer { chafa_symbol_map_unref(shades) }
      for tag in isUnicode
        ? [CHAFA_SYMBOL_TAG_STIPPLE, CHAFA_SYMBOL_TAG_SOLID, CHAFA_SYMBOL_TAG_SPACE] : [CHAFA_SYMBOL_TAG_ASCII]
      {
        chafa_symbol_map_add_by_tags(shades, tag)
      }
      if depth == .off { chafa_canvas_config_set_fill_symbol_map(configuration, shades) }
    }
  }

  /// Encodes a picture as sixels without scaling it. To get that, chafa is told that the whole picture is one cell.
  static func sixel(_ picture: Bitmap) -> [UInt8] {
    // The height is padded to a multiple of six. chafa would drop the remaining rows, and an earlier picture would show
    // through there.
    let height = (picture.height + 5) / 6 * 6
    return print(picture, transparentTo: height, size: Size(width: 1, height: 1)) { configuration in
      chafa_canvas_config_set_pixel_mode(configuration, CHAFA_PIXEL_MODE_SIXELS)
      chafa_canvas_config_set_cell_geometry(configuration, Int32(picture.width), Int32(height))
      chafa_canvas_config_set_dither_mode(configuration, CHAFA_DITHER_MODE_DIFFUSION)
      chafa_canvas_config_set_dither_grain_size(configuration, 1, 1)
    }
  }

  private static func print(
    _ picture: Bitmap, transparentTo height: Int? = nil, size: Size, configure: (OpaquePointer?) -> Void
  ) -> [UInt8] {
    setUp
    let configuration = chafa_canvas_config_new()
    chafa_canvas_config_set_geometry(configuration, Int32(size.width), Int32(size.height))
    configure(configuration)
    let canvas = chafa_canvas_new(configuration)
    let sequences = chafa_term_db_get_fallback_info(chafa_term_db_get_default())
    defer {
      chafa_term_info_unref(sequences)
      chafa_canvas_unref(canvas)
      chafa_canvas_config_unref(configuration)
    }
    // The pixels always get an alpha channel, because chafa 1.12 shears rows that are not a multiple of four bytes
    // long.
    let rows = height ?? picture.height
    var rgba = [UInt8](repeating: 0, count: picture.width * rows * 4)
    for pixel in 0..<picture.width * picture.height {
      for channel in 0..<4 { rgba[pixel * 4 + channel] = channel == 3 ? 255 : picture.pixels[pixel * 3 + channel] }
    }
    chafa_canvas_draw_all_pixels(
      canvas, CHAFA_PIXEL_RGBA8_UNASSOCIATED, rgba, Int32(picture.width), Int32(rows), Int32(picture.width * 4))
    guard let text = chafa_canvas_print(canvas, sequences) else { return [] }
    defer { g_string_free(text, 1) }
    return Array(UnsafeRawBufferPointer(start: text.pointee.str, count: Int(text.pointee.len)))
  }
}
