import Basics
import CFFmpeg
import Platform

/// The decoded tiles of a HEIC, side by side and still in YUV. Only the parts that are asked for are scaled and
/// converted to RGB.
///
/// The tiles are joined before scaling because a face or a crop may cross tiles. Scaling that part in one piece leaves
/// no seam, and needs no second decode.
final class PlanarPicture {
  /// Parts start at multiples of this many pixels, which keeps their rows aligned for the vectorized scaler.
  private static let step = 32
  /// The YUV matrices that we convert: BT.709, unspecified, the two of BT.601, and BT.2020.
  private static let knownMatrices: Set<Int> = [1, 2, 5, 6, 9]

  private let picture: TiledPicture
  /// The part of the picture's aperture that `planes` holds.
  private let held: PixelRect
  private let planes: RawFrame
  private let profile: [UInt8]?
  private let memory: MemoryBudget.Share
  private let converter = FrameConverter(isExact: true)

  /// Decodes the tiles that show `region` of the upright picture. A rough picture is quicker, and is as good once it is
  /// shrunk. Blocks.
  init(_ picture: TiledPicture, showing region: Box, isRough: Bool, cancellation: Cancellation) throws {
    self.picture = picture
    held = Self.rect(around: region, in: picture)
    profile = picture.profile.map(Array.init)
    planes = try RawFrame()
    let pixelCount = held.size.pixelCount + 2 * picture.tileSize.pixelCount
    let cost = Int(Double(pixelCount) * picture.tiles[0].bytesPerPixel)
    memory = try DecodeMemory.shareOfPixels(cost, cancellation: cancellation)
    try DecodeMemory.checkAvailable(cost)
    try TileDecoder.borrow(forTilesOf: picture.tileSize, isRough: isRough) { decoder in
      for (index, tile) in picture.tiles.enumerated() {
        let tileRect = picture.rect(ofTile: index)
        guard let common = tileRect.intersection(held) else { continue }
        try cancellation.check()
        try decoder.decode(tile) { try paste(common.relative(to: tileRect), of: $0, at: common.relative(to: held)) }
      }
    }
  }

  /// Returns a part of the picture, upright and in sRGB.
  /// - Parameter whole: The size that the whole picture would have at the wanted scale.
  func cutout(around region: Box, whole: PixelSize) throws -> Cutout {
    let rect = Self.rect(around: region, in: picture).intersection(held) ?? held
    let box = rect.box(in: picture.aperture.size)
    let stored = picture.orientation.apply(to: whole)
    let size = PixelSize(
      width: max(1, Int((Double(stored.width) * box.width).rounded())),
      height: max(1, Int((Double(stored.height) * box.height).rounded())))
    let bitmap = try converter.bitmap(of: planes.cropped(to: rect.relative(to: held)), size: size, profile: profile)
    return Cutout(picture.orientation.apply(to: bitmap), showing: picture.orientation.apply(to: box))
  }

  private static func rect(around region: Box, in picture: TiledPicture) -> PixelRect {
    PixelRect(around: picture.orientation.inverse.apply(to: region), in: picture.aperture.size, step: step)
  }

  private func paste(_ part: PixelRect, of tile: RawFrame, at destination: PixelRect) throws {
    if planes.pointer.pointee.data.0 == nil { try allocatePlanes(like: tile.pointer.pointee) }
    guard tile.size == picture.tileSize, tile.pointer.pointee.format == planes.pointer.pointee.format else {
      throw Problem("its tiles differ from their description")
    }
    let source = try tile.cropped(to: part)
    let target = try planes.cropped(to: destination)
    try FFmpeg.check(av_frame_copy(target.pointer, source.pointer), "a tile cannot be copied")
  }

  /// Allocates the planes in the format of a tile. As in libheif, the file's colour codes override those of the stream.
  private func allocatePlanes(like tile: AVFrame) throws {
    let codes = picture.colourCodes
    let matrix = codes?.matrix ?? Int(tile.colorspace.rawValue)
    guard let format = av_pix_fmt_desc_get(AVPixelFormat(tile.format))?.pointee, format.nb_components == 3,
      format.flags & UInt64(AV_PIX_FMT_FLAG_RGB) == 0, Self.knownMatrices.contains(matrix)
    else { throw Problem("its colours are not plain YUV") }
    let isFullRange = codes?.isFullRange ?? (tile.color_range == AVCOL_RANGE_JPEG)
    let frame = planes.pointer
    frame.pointee.format = tile.format
    frame.pointee.width = Int32(held.size.width)
    frame.pointee.height = Int32(held.size.height)
    frame.pointee.color_range = isFullRange ? AVCOL_RANGE_JPEG : AVCOL_RANGE_MPEG
    frame.pointee.colorspace = matrix == 2 ? AVCOL_SPC_SMPTE170M : AVColorSpace(UInt32(matrix))
    if let codes {
      frame.pointee.color_primaries = AVColorPrimaries(UInt32(codes.primaries))
      if format.comp.0.depth >= 10 { frame.pointee.color_trc = AVColorTransferCharacteristic(UInt32(codes.transfer)) }
    }
    try FFmpeg.check(av_frame_get_buffer(frame, 0), "its pixels cannot be kept")
    let buffer = frame.pointee.buf.0?.pointee
    Memory.preferHugePages(for: UnsafeMutableRawBufferPointer(start: buffer?.data, count: buffer?.size ?? 0))
  }
}

extension TiledPicture.Tile {
  /// The bytes that a decoded pixel takes. The configuration gives the chroma subsampling, and the number of bits
  /// beyond eight.
  fileprivate var bytesPerPixel: Double {
    var cursor = ByteCursor(rest: configuration.dropFirst(16))
    let samples = [1, 1.5, 2, 3][cursor.next(1) & 3]
    return cursor.next(1) & 7 == 0 ? samples : 2 * samples
  }
}

extension RawFrame {
  fileprivate var size: PixelSize { PixelSize(width: Int(pointer.pointee.width), height: Int(pointer.pointee.height)) }

  /// Returns a cropped frame that shares this frame's pixels.
  fileprivate func cropped(to rect: PixelRect) throws -> RawFrame {
    let part = try RawFrame()
    try FFmpeg.check(av_frame_ref(part.pointer, pointer), "a frame cannot be shared")
    part.pointer.pointee.crop_left = rect.x
    part.pointer.pointee.crop_top = rect.y
    part.pointer.pointee.crop_right = size.width - rect.maxX
    part.pointer.pointee.crop_bottom = size.height - rect.maxY
    try FFmpeg.check(av_frame_apply_cropping(part.pointer, Int32(AV_FRAME_CROP_UNALIGNED)), "a frame cannot be cropped")
    return part
  }
}

/// A `PlanarPicture` seen at a chosen size.
package struct ScaledPlanes: PixelSource {
  let planes: PlanarPicture
  package let size: PixelSize
  let path: BytePath

  func scaled(to size: PixelSize) -> ScaledPlanes { ScaledPlanes(planes: planes, size: size, path: path) }

  package func cutout(around region: Box) throws -> Cutout {
    try MediaError.naming(path) { try planes.cutout(around: region, whole: size) }
  }
}
