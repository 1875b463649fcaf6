import Basics
import CFFmpeg

/// Scales frames and converts their colours with libswscale. It does not rotate them.
final class FrameConverter {
  /// Everything that a scaler depends on. Any of it may change in the middle of a video.
  private struct Conversion: Hashable {
    let source: PixelSize
    let sourceFormat: Int32
    let matrix: Int32
    let isFullRange: Bool
    let target: PixelSize
    let targetFormat: Int32
  }

  private let isExact: Bool
  private var scalers: [Conversion: OpaquePointer] = [:]
  private var profiles: [Int: [UInt8]] = [:]

  /// - Parameter isExact: Whether to round accurately and interpolate the chroma for every pixel, which takes longer.
  init(isExact: Bool = false) { self.isExact = isExact }
  deinit { for scaler in scalers.values { likeness_scaler_free(scaler) } }

  /// Converts a frame to sRGB. Without an ICC profile, the frame's own primaries are used.
  func bitmap(of frame: RawFrame, size: PixelSize, profile given: [UInt8]? = nil) throws -> Bitmap {
    let header = frame.pointer.pointee
    let primaries = Int(header.color_primaries.rawValue)
    let rowBytes = size.width * 3
    let curve = ToneMap.Curve(transfer: Int(header.color_trc.rawValue))
    var stored = try Bitmap(width: size.width, height: size.height) { output in
      if let curve {
        try scale(frame, to: size, format: AV_PIX_FMT_RGB48LE, pixelBytes: 6) { row, source in
          ToneMap.convert(source, count: size.width, curve: curve, primaries: primaries, into: output + row * rowBytes)
        }
      } else {
        try scale(frame, to: size, format: AV_PIX_FMT_RGB24, pixelBytes: 3) { row, source in
          (output + row * rowBytes).update(from: source, count: rowBytes)
        }
      }
    }
    if curve == nil { ColourProfile.convertToSRGB(&stored, from: given ?? profile(primaries: primaries)) }
    return stored
  }

  func brightness(of frame: RawFrame, size: PixelSize) throws -> [UInt8] {
    var values: [UInt8] = []
    values.reserveCapacity(size.pixelCount)
    try scale(frame, to: size, format: AV_PIX_FMT_GRAY8, pixelBytes: 1) { _, row in
      values += UnsafeBufferPointer(start: row, count: size.width)
    }
    return values
  }

  private func profile(primaries: Int) -> [UInt8] {
    let profile = profiles[primaries] ?? ColourProfile.profile(primaries: primaries)
    profiles[primaries] = profile
    return profile
  }

  /// Scales a frame, and passes each row to `takeRow`. Only one field of an interlaced frame is used, since the two
  /// show different times.
  private func scale(
    _ frame: RawFrame, to size: PixelSize, format: AVPixelFormat, pixelBytes: Int,
    takeRow: (Int, UnsafePointer<UInt8>) -> Void
  ) throws {
    let header = frame.pointer.pointee
    let rowStep: Int32 = likeness_is_interlaced(frame.pointer) && header.height >= 4 ? 2 : 1
    // Players assume BT.709 for untagged video of HD size or larger.
    let guess = header.height >= 720 ? SWS_CS_ITU709 : SWS_CS_ITU601
    let conversion = Conversion(
      source: PixelSize(width: Int(header.width), height: Int(header.height / rowStep)), sourceFormat: header.format,
      matrix: header.colorspace == AVCOL_SPC_UNSPECIFIED ? guess : Int32(header.colorspace.rawValue),
      isFullRange: header.color_range == AVCOL_RANGE_JPEG, target: size, targetFormat: format.rawValue)
    // The vectorized converters write past the end of a row.
    let stride = (size.width * pixelBytes + 127) / 64 * 64
    let buffer = UnsafeMutableRawBufferPointer.allocate(byteCount: stride * (size.height + 1), alignment: 64)
    defer { buffer.deallocate() }
    guard let rows = buffer.baseAddress?.assumingMemoryBound(to: UInt8.self) else { throw Problem.outOfMemory }
    let code = likeness_scale(try scaler(for: conversion), frame.pointer, rowStep, rows, Int32(stride))
    try FFmpeg.check(code, "a frame cannot be converted")
    for row in 0..<size.height { takeRow(row, rows + row * stride) }
  }

  private func scaler(for conversion: Conversion) throws -> OpaquePointer {
    if let known = scalers[conversion] { return known }
    if scalers.count >= 8 {
      for scaler in scalers.values { likeness_scaler_free(scaler) }
      scalers = [:]
    }
    let source = conversion.source
    let target = conversion.target
    let filter = target.width < source.width ? likeness_scale_area : likeness_scale_bicubic
    let care = isExact ? likeness_scale_accurate | likeness_scale_full_chroma_out : 0
    guard
      let scaler = likeness_scaler_new(
        Int32(source.width), Int32(source.height), AVPixelFormat(conversion.sourceFormat), Int32(target.width),
        Int32(target.height), AVPixelFormat(conversion.targetFormat),
        filter | care)
    else { throw Problem("its pixel format is not supported") }
    likeness_scaler_set_colours(scaler, conversion.matrix, conversion.isFullRange, true)
    scalers[conversion] = scaler
    return scaler
  }
}
