import Basics

/// Pixels as a codec returned them. Rotating them and converting their colours takes time for each pixel, so it is done
/// only for the parts that are used.
struct StoredPicture: PixelSource {
  var pixels: Bitmap
  /// The ICC profile. An empty one means sRGB.
  let profile: [UInt8]
  let orientation: Orientation

  /// The upright size.
  var size: PixelSize { orientation.apply(to: pixels.size) }

  /// Returns the whole picture, upright and in sRGB.
  consuming func finished() -> Bitmap {
    ColourProfile.convertToSRGB(&pixels, from: profile)
    return orientation.apply(to: pixels)
  }

  func cutout(around region: Box) -> Cutout {
    let rect = PixelRect(around: orientation.inverse.apply(to: region), in: pixels.size, step: 8)
    var part = self
    part.pixels = Bitmap(width: rect.size.width, height: rect.size.height) { output in
      let rowBytes = rect.size.width * 3
      for row in 0..<rect.size.height {
        let start = ((rect.y + row) * pixels.width + rect.x) * 3
        _ = UnsafeMutableBufferPointer(start: output + row * rowBytes, count: rowBytes)
          .update(fromContentsOf: pixels.pixels[start..<start + rowBytes])
      }
    }
    return Cutout(part.finished(), showing: orientation.apply(to: rect.box(in: pixels.size)))
  }
}
