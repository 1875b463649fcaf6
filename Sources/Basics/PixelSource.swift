/// A picture that supplies its parts on request, so that it never has to be converted to RGB as a whole.
package protocol PixelSource {
  var size: PixelSize { get }
  /// Returns pixels at about the picture's own scale. They cover all of `region` that lies inside the picture, and may
  /// cover more.
  func cutout(around region: Box) throws -> Cutout
}

/// The pixels of a part of a picture.
package struct Cutout {
  package let bitmap: Bitmap
  /// The part of the whole picture that `bitmap` shows.
  package let region: Box

  package init(_ bitmap: Bitmap, showing region: Box) {
    self.bitmap = bitmap
    self.region = region
  }
}

extension PixelSource {
  package func part(_ region: Box, at target: PixelSize) throws -> Bitmap {
    let cutout = try cutout(around: region)
    return cutout.bitmap.resampled(region.relative(to: cutout.region), to: target)
  }
}

extension Bitmap: PixelSource {
  package func cutout(around region: Box) -> Cutout { Cutout(self, showing: .whole) }
}
