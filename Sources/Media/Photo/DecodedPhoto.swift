import Basics

/// One decode of a photo, for every analysis to share. It stays on one thread.
package final class DecodedPhoto {
  /// The long side, in pixels, that analyses work at.
  package static let side = 1024

  /// A scale a little under or over the aim saves a resampling: 12 megapixels at a quarter are 1,000 across.
  private static let goodSides = side * 15 / 16...side * 9 / 8
  /// A closer look asks for no more pixels than this. A codec's nearest scale may give four times as many.
  private static let mostCloserPixels = 12_500_000.0

  /// Upright sRGB, at about `side`.
  package let working: Bitmap
  /// The same at the largest scale that was asked for so far.
  package private(set) var largest: any PixelSource
  private let photo: Photo

  package init(_ photo: Photo) throws {
    self.photo = photo
    if let planes = try photo.planes(showing: .whole, longSide: Self.side) {
      working = try planes.cutout(around: .whole).bitmap
      largest = planes.scaled(to: photo.size.limited(toLongSide: Self.side * 2))
      return
    }
    // A JPEG's time goes into its entropy, so the next scale up costs a tenth as much as decoding again for small faces.
    let side = photo.decodesAtScale ? Self.goodSides.lowerBound * 3 / 2 : Self.goodSides.lowerBound
    let pictures = try photo.decodeStored(longSide: side) { stored in (copy stored, Self.workingCopy(of: stored)) }
    largest = pictures.0
    working = pictures.1
  }

  private static func workingCopy(of stored: StoredPicture) -> Bitmap {
    var copy = stored
    if copy.size.longSide / 2 >= goodSides.lowerBound { copy.pixels = copy.pixels.halved() }
    if copy.size.longSide > goodSides.upperBound { copy.pixels = copy.pixels.limited(toLongSide: side) }
    return copy.finished()
  }

  /// Of the file, upright.
  package var size: PixelSize { photo.size }
  /// Whether a closer look costs little.
  package var decodesAtScale: Bool { photo.decodesAtScale || largest is ScaledPlanes }

  /// For small details. It decodes again where `largest` falls short, the file has more pixels, and none were kept.
  package func lookCloser(longSide side: Int) throws {
    let affordable = size.scaled(by: min(1, (Self.mostCloserPixels / Double(size.pixelCount)).squareRoot()))
    let wanted = min(side, affordable.longSide)
    guard wanted > largest.size.longSide else { return }
    if let planes = largest as? ScaledPlanes {
      largest = planes.scaled(to: size.limited(toLongSide: side))
      return
    }
    let closer = try photo.decodeStored(longSide: wanted) { $0 }
    if closer.size.longSide > largest.size.longSide { largest = closer }
  }
}
