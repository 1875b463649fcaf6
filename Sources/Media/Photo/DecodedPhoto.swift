import Basics

/// One decode of a photo, for every analysis to share. It stays on one thread.
package final class DecodedPhoto {
  /// The long side, in pixels, that analyses work at.
  package static let side = 1024

  /// Upright sRGB, at the cheapest scale that gives about `side` or more.
  package let picture: Bitmap
  /// The same at about `side`.
  package let working: Bitmap
  private let photo: Photo
  private var larger: Bitmap?

  package init(_ photo: Photo) throws {
    self.photo = photo
    // A scale a little under or over the aim saves a resampling: 12 megapixels at a quarter are 1,000 across.
    picture = try photo.decode(longSide: Self.side * 15 / 16)
    working = picture.size.longSide <= Self.side * 9 / 8 ? picture : picture.limited(toLongSide: Self.side)
  }

  /// For small details. A JPEG that has more pixels is decoded at the next scale, once; other formats have no scales.
  package func closerLook() throws -> Bitmap {
    guard photo.decodesAtScale, photo.size.longSide > picture.size.longSide else { return picture }
    let closer = try larger ?? photo.decode(longSide: picture.size.longSide * 3 / 2)
    larger = closer
    return closer
  }
}
