import Basics

/// Chooses the size of a film's picture.
enum FilmShape {
  /// The pictures of one part. Photos are cropped to fit, so they have no shape to insist on.
  typealias Footage = (size: PixelSize, length: Double, isPhoto: Bool)

  static let ofFaces = PixelSize(side: 1080)
  private static let ofPhotos = PixelSize(width: 1920, height: 1080)
  /// Proportions that differ by less than this share are one shape.
  private static let slack = 0.03

  /// Returns the shape of most of the seconds, at the size of the largest video that has it. Photos raise that to 1080
  /// lines. Both sides are even.
  static func size(for footage: [Footage]) -> PixelSize {
    func seconds(_ some: [Footage]) -> Double { some.reduce(0) { $0 + $1.length } }
    let isUpright = seconds(footage.filter { $0.size.aspect < 1 }) > seconds(footage) / 2
    let videos = footage.filter { !$0.isPhoto && ($0.size.aspect < 1) == isUpright }
    let shapes = videos.map(\.size).unique.map { size in videos.filter { abs($0.size.aspect / size.aspect - 1) < slack }
    }
    var size =
      shapes.max(on: seconds)?.map(\.size).max(on: \.pixelCount) ?? (isUpright ? ofPhotos.transposed : ofPhotos)
    if footage.contains(where: \.isPhoto), size.shortSide < ofPhotos.shortSide {
      size = size.scaled(by: min(Double(ofPhotos.shortSide) / Double(size.shortSide), 3840 / Double(size.longSide)))
    }
    return PixelSize(width: max(2, size.width / 2 * 2), height: max(2, size.height / 2 * 2))
  }
}
