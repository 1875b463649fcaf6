import Basics

/// One decode of a photo, which all analyses share. Only one thread may use it.
package final class DecodedPhoto {
  /// The long side, in pixels, that analyses work at.
  package static let side = 1024

  /// The long sides that are close enough to `side` to need no resampling. For example, 12 megapixels decoded at a
  /// quarter are 1,000 pixels across.
  private static let goodSides = side * 15 / 16...side * 9 / 8
  /// `lookCloser` asks for no more pixels than this. A codec's nearest scale may still give four times as many.
  private static let mostCloserPixels = 12_500_000.0

  /// The photo upright and in sRGB, with a long side of about `side`.
  package let working: Bitmap
  /// The photo at the largest scale that has been asked for so far.
  package private(set) var largest: any PixelSource
  private let photo: Photo

  package init(_ photo: Photo) throws {
    self.photo = photo
    let isShrunk = photo.size.longSide >= 2 * Self.side
    if let planes = try photo.planes(showing: .whole, longSide: Self.side, isRough: isShrunk) {
      working = try planes.cutout(around: .whole).bitmap
      largest = planes.scaled(to: photo.size.limited(toLongSide: Self.side * 2))
      return
    }
    // A JPEG is decoded at the next larger scale. Most of its time goes into entropy decoding, so that costs a tenth as
    // much as a second decode for small faces would.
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

  /// The upright size of the photo in its file.
  package var size: PixelSize { photo.size }
  /// Whether `lookCloser` is cheap for this photo.
  package var decodesAtScale: Bool { photo.decodesAtScale || largest is ScaledPlanes }

  /// Makes `largest` larger, to show small details. The photo is decoded again only if the file has more pixels and
  /// they were not kept.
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
