/// A picture that gives its parts on request, so that it need never be in RGB as a whole.
package protocol PixelSource {
  var size: PixelSize { get }
  /// At about the picture's own scale. It shows all of `region` that lies inside the picture, and may show more.
  func cutout(around region: Box) throws -> Cutout
}

package struct Cutout {
  package let bitmap: Bitmap
  /// What it shows of the whole picture.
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
