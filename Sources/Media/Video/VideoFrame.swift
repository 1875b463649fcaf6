import Basics
import CFFmpeg

/// One decoded frame. It stays on its decoder's thread.
package struct VideoFrame {
  package let time: Double
  let raw: RawFrame
  let converter: FrameConverter

  /// Upright and in sRGB, at exactly this size.
  package func bitmap(size: PixelSize) throws -> Bitmap { try converter.bitmap(of: raw, size: size) }

  /// In proportion, and never enlarged.
  package func bitmap(longSide: Int) throws -> Bitmap {
    try bitmap(size: converter.info.size.limited(toLongSide: longSide))
  }
}

final class FrameConverter {
  let info: VideoInfo
  private var scalers: [[Int]: OpaquePointer] = [:]

  init(info: VideoInfo) { self.info = info }
  deinit { for scaler in scalers.values { sws_freeContext(scaler) } }

  func bitmap(of frame: RawFrame, size upright: PixelSize) throws -> Bitmap {
    let size = info.orientation.apply(to: upright)
    let header = frame.pointer.pointee
    let curve = ToneMap.Curve(transfer: Int(header.color_trc.rawValue))
    let rowBytes = size.width * (curve == nil ? 3 : 6)
    // The vectorized converters write past the end of a row.
    let stride = (rowBytes + 127) / 64 * 64
    let buffer = UnsafeMutableRawBufferPointer.allocate(byteCount: stride * (size.height + 1), alignment: 64)
    defer { buffer.deallocate() }
    guard let rows = buffer.baseAddress?.assumingMemoryBound(to: UInt8.self) else { throw Problem.outOfMemory }
    let scaler = try scaler(for: header, size: size, format: curve == nil ? AV_PIX_FMT_RGB24 : AV_PIX_FMT_RGB48LE)
    try FFmpeg.check(likeness_scale(scaler, frame.pointer, rows, Int32(stride)), "a frame cannot be converted")
    let stored = Bitmap(width: size.width, height: size.height) { output in
      for row in 0..<size.height {
        let source = rows + row * stride
        let target = output + row * size.width * 3
        if let curve {
          ToneMap.convert(source, count: size.width, curve: curve, into: target)
        } else {
          target.update(from: source, count: rowBytes)
        }
      }
    }
    return info.orientation.apply(to: stored)
  }

  private func scaler(for frame: AVFrame, size: PixelSize, format: AVPixelFormat) throws -> OpaquePointer {
    let key = [frame.width, frame.height, frame.format, format.rawValue].map(Int.init) + [size.width, size.height]
    if let known = scalers[key] { return known }
    if scalers.count >= 8 {
      for scaler in scalers.values { sws_freeContext(scaler) }
      scalers = [:]
    }
    let isShrinking = size.width < frame.width
    guard
      let scaler = sws_getContext(
        frame.width, frame.height, AVPixelFormat(frame.format), Int32(size.width), Int32(size.height), format,
        isShrinking ? SWS_AREA : SWS_BICUBIC, nil, nil, nil)
    else { throw Problem("its pixel format is not supported") }
    // Players take an untagged picture for BT.709 from HD up.
    let guess = frame.height >= 720 ? SWS_CS_ITU709 : SWS_CS_ITU601
    let matrix = sws_getCoefficients(
      frame.colorspace == AVCOL_SPC_UNSPECIFIED ? guess : Int32(frame.colorspace.rawValue))
    sws_setColorspaceDetails(
      scaler, matrix, frame.color_range == AVCOL_RANGE_JPEG ? 1 : 0, matrix, 1, 0, 1 << 16, 1 << 16)
    scalers[key] = scaler
    return scaler
  }
}
