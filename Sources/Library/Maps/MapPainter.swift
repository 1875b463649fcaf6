import Basics
import Metadata
import Model

/// Paints the sea, the land and the borders of a map. It writes no text, which would be lost in symbols.
struct MapPainter {
  private typealias Colour = SIMD3<UInt8>

  private struct Palette {
    static let dark = Palette(
      sea: [14, 36, 78], land: [86, 98, 84], regionBorder: [112, 124, 108], border: [205, 205, 185])
    static let light = Palette(
      sea: [130, 180, 226], land: [240, 237, 222], regionBorder: [212, 206, 190], border: [120, 100, 110])
    static let plain = Palette(sea: [0, 0, 128], land: [0, 0, 0], regionBorder: [0, 0, 0], border: [255, 255, 255])

    let sea: Colour
    let land: Colour
    let regionBorder: Colour
    let border: Colour
  }

  /// The borders of regions are drawn once the equator is this many columns long.
  private static let scaleOfRegions = 1500
  /// In symbols, the borders of countries are drawn only from this scale on. Before that they would hide the land.
  private static let scaleOfCoarseBorders = 300

  let view: MapView
  let size: PixelSize
  let colours: PictureSource.MapColours
  /// The width in pixels of the thinnest line that still shows.
  let finestLine: Int
  private let atlas = Atlas.builtIn

  /// Blocks.
  func paint() -> Bitmap {
    let palette: Palette =
      switch colours {
      case .dark: .dark
      case .light: .light
      case .plain: .plain
      }
    let regions = regionsOfPixels()
    let countries = [-1] + atlas.regions.map(\.countryNumber)
    let isCoarse = finestLine > 1
    let showsBorders = !isCoarse || view.columnsOfWorld >= Self.scaleOfCoarseBorders
    let showsRegions = !isCoarse && view.columnsOfWorld >= Self.scaleOfRegions
    let line = isCoarse ? (finestLine + 1) / 2 : 1
    return Bitmap(width: size.width, height: size.height) { pixels in
      for y in 0..<size.height {
        for x in 0..<size.width {
          let index = y * size.width + x
          let own = Int(regions[index])
          let right = Int(regions[y * size.width + min(x + line, size.width - 1)])
          let below = Int(regions[min(y + line, size.height - 1) * size.width + x])
          var colour = own == 0 ? palette.sea : palette.land
          if own != 0, let other = right != own && right != 0 ? right : below != own && below != 0 ? below : nil {
            if countries[safe: own] != countries[safe: other] {
              if showsBorders { colour = palette.border }
            } else if showsRegions {
              colour = palette.regionBorder
            }
          }
          for channel in 0..<3 { pixels[index * 3 + channel] = colour[channel] }
        }
      }
    }
  }

  /// Returns one more than the number of each pixel's region, or 0 for the sea.
  ///
  /// Each edge toggles its region's number where it crosses a row. Since regions do not overlap, the running
  /// exclusive-or along the row is then the number of the region that the pixel is in.
  private func regionsOfPixels() -> [UInt16] {
    var regions = [UInt16](repeating: 0, count: size.pixelCount)
    let scale = SIMD2(Double(size.width) / Double(view.columns), Double(size.height) / Double(view.rows))
    let (latitudes, longitudes) = (view.latitudes, view.longitudes)
    for ring in atlas.rings where ring.latitudes.overlaps(latitudes) {
      for turn in [0.0, 360] where ring.longitudes.overlaps(longitudes.lowerBound - turn...longitudes.upperBound - turn)
      {
        var previous: SIMD2<Double>?
        atlas.forEachPoint(of: ring) { degrees in
          let point = SIMD2(view.column(ofLongitude: degrees.x + turn), view.row(ofLatitude: degrees.y)) * scale
          if let previous { toggle(UInt16(ring.region + 1), from: previous, to: point, in: &regions) }
          previous = point
        }
      }
    }
    for index in regions.indices where index % size.width > 0 { regions[index] ^= regions[index - 1] }
    return regions
  }

  private func toggle(_ number: UInt16, from start: SIMD2<Double>, to end: SIMD2<Double>, in regions: inout [UInt16]) {
    // Neighbours run along their common edge in opposite directions, and must cross each row at the same pixel.
    let (upper, lower) = start.y < end.y ? (start, end) : (end, start)
    let rows = Int((upper.y - 0.5).rounded(.up))..<Int((lower.y - 0.5).rounded(.up))
    for y in rows.clamped(to: 0..<size.height) {
      let x = Int((upper.x + (lower.x - upper.x) * (Double(y) + 0.5 - upper.y) / (lower.y - upper.y)).rounded())
      if x < size.width { regions[y * size.width + max(x, 0)] ^= number }
    }
  }
}
