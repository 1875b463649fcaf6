import Basics
import CFFmpeg

/// One decoded frame. The frames of a decoder share a converter, so only one thread at a time may ask for their pixels.
package struct VideoFrame {
  package let time: Double
  let raw: RawFrame
  /// The width of a pixel divided by its height.
  let pixelShape: Double
  let info: VideoInfo
  let converter: FrameConverter

  var isInterlaced: Bool { likeness_is_interlaced(raw.pointer) }

  /// The upright size with square pixels. It may differ from the size in the video's header.
  var size: PixelSize {
    let stored = raw.pointer.pointee
    let width = max(1, Int((Double(stored.width) * pixelShape).rounded()))
    return info.orientation.apply(to: PixelSize(width: width, height: Int(stored.height)))
  }

  /// Returns the frame upright and in sRGB, at exactly this size. A frame with other proportions gets black bars.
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

  /// Returns the frame in the proportions that the video's header states, and no larger than the size stated there.
  package func bitmap(longSide: Int) throws -> Bitmap {
    try bitmap(size: info.size.limited(toLongSide: longSide))
  }

  /// How the stored picture must be turned to be upright.
  package var orientation: Orientation { info.orientation }

  /// Returns only the brightness, row by row as it is stored, which is far cheaper than a bitmap. The size is the same
  /// for every frame of a video.
  package func brightness(longSide: Int) throws -> (size: PixelSize, values: [UInt8]) {
    let size = orientation.apply(to: info.size).fitted(in: PixelSize(side: longSide))
    return (size, try converter.brightness(of: raw, size: size))
  }
}
