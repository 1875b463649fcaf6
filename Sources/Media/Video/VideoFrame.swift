import Basics
import CFFmpeg

/// One decoded frame. The frames of a decoder share a converter, so one thread at a time may take their pixels.
package struct VideoFrame {
  package let time: Double
  let raw: RawFrame
  /// The width of a pixel over its height.
  let pixelShape: Double
  let info: VideoInfo
  let converter: FrameConverter

  var isInterlaced: Bool { likeness_is_interlaced(raw.pointer) }

  /// Upright, with square pixels. It may differ from the size in the video's header.
  var size: PixelSize {
    let stored = raw.pointer.pointee
    let width = max(1, Int((Double(stored.width) * pixelShape).rounded()))
    return info.orientation.apply(to: PixelSize(width: width, height: Int(stored.height)))
  }

  /// Upright and in sRGB, at exactly this size. A frame of another shape gets black bars.
  package func bitmap(size canvas: PixelSize) throws -> Bitmap {
    let fitted = size.fitted(in: canvas)
    // Rounding a size to whole or to even pixels must not leave a sliver of black.
    let fillsCanvas = canvas.width - fitted.width <= 2 && canvas.height - fitted.height <= 2
    guard !fillsCanvas else { return try stretched(to: canvas) }
    return try stretched(to: fitted).placed(
      on: canvas, x: (canvas.width - fitted.width) / 2, y: (canvas.height - fitted.height) / 2)
  }

  private func stretched(to upright: PixelSize) throws -> Bitmap {
    orientation.apply(to: try converter.bitmap(of: raw, size: orientation.apply(to: upright)))
  }

  /// In the proportions of the video's header, and never larger than that says.
  package func bitmap(longSide: Int) throws -> Bitmap {
    try bitmap(size: info.size.limited(toLongSide: longSide))
  }

  /// What brings the stored picture upright.
  package var orientation: Orientation { info.orientation }

  /// Brightness alone, row by row as it is stored, which is far cheaper than a bitmap. It has the same size for every
  /// frame of a video.
  package func brightness(longSide: Int) throws -> (size: PixelSize, values: [UInt8]) {
    let size = orientation.apply(to: info.size).fitted(in: PixelSize(side: longSide))
    return (size, try converter.brightness(of: raw, size: size))
  }
}
