import Basics
import CChafa
import Screen

/// Turns pixels into symbols, sixels and iTerm2's pictures. Every call blocks.
enum Chafa {
  /// chafa sets up its tables on first use, without a lock.
  private static let setUp: Void = {
    chafa_set_n_threads(1)
    chafa_canvas_unref(chafa_canvas_new(nil))
  }()

  /// Rows with a newline between them.
  static func symbols(_ picture: Bitmap, size: Size, depth: ColourDepth, isUnicode: Bool, isMoving: Bool) -> [UInt8] {
    print(picture, size: size) { configuration in
      let modes: [ColourDepth: ChafaCanvasMode] = [
        .truecolor: CHAFA_CANVAS_MODE_TRUECOLOR, .indexed: CHAFA_CANVAS_MODE_INDEXED_240,
        .basic: CHAFA_CANVAS_MODE_INDEXED_16_8,
      ]
      chafa_canvas_config_set_canvas_mode(configuration, modes[depth] ?? CHAFA_CANVAS_MODE_FGBG)
      if depth == .indexed { chafa_canvas_config_set_color_space(configuration, CHAFA_COLOR_SPACE_DIN99D) }
      // It would stretch the contrast, and turn a night sky into white noise.
      chafa_canvas_config_set_preprocessing_enabled(configuration, 0)
      // The one optimization that every terminal understands.
      chafa_canvas_config_set_optimizations(configuration, CHAFA_OPTIMIZATION_REUSE_ATTRIBUTES)
      chafa_canvas_config_set_work_factor(configuration, size.width * size.height > 2000 ? 0.3 : 0.6)

      let symbols = chafa_symbol_map_new()
      defer { chafa_symbol_map_unref(symbols) }
      let blocks = isMoving || depth == .basic ? CHAFA_SYMBOL_TAG_VHALF : CHAFA_SYMBOL_TAG_BLOCK
      for tag in isUnicode ? [blocks, CHAFA_SYMBOL_TAG_SPACE] : [CHAFA_SYMBOL_TAG_ASCII] {
        chafa_symbol_map_add_by_tags(symbols, tag)
      }
      // Few fonts have the newer blocks, and a missing glyph spoils a face more than a coarse one.
      chafa_symbol_map_remove_by_range(symbols, 0x25A0, 0x10FFFF)
      chafa_canvas_config_set_symbol_map(configuration, symbols)
    }
  }

  /// Pixel for pixel: to chafa the whole picture is one cell.
  static func sixel(_ picture: Bitmap) -> [UInt8] {
    print(picture, size: Size(width: 1, height: 1)) { configuration in
      chafa_canvas_config_set_pixel_mode(configuration, CHAFA_PIXEL_MODE_SIXELS)
      chafa_canvas_config_set_cell_geometry(configuration, Int32(picture.width), Int32(picture.height))
    }
  }

  static func iterm(_ picture: Bitmap, size: Size) -> [UInt8] {
    print(picture, size: size) { configuration in
      chafa_canvas_config_set_pixel_mode(configuration, CHAFA_PIXEL_MODE_ITERM2)
      chafa_canvas_config_set_cell_geometry(
        configuration, Int32(max(1, picture.width / size.width)), Int32(max(1, picture.height / size.height)))
    }
  }

  private static func print(_ picture: Bitmap, size: Size, configure: (OpaquePointer?) -> Void) -> [UInt8] {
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
