import Basics

/// The limits on what a file may make us read, decode or allocate. The manual lists them.
enum Limits {
  static let megapixels = 400
  /// The limit for GIF, BMP, PSD and JPEG 2000. FFmpeg's decoders for those refuse pictures that are a little larger.
  static let simpleMegapixels = 250
  static let videoMegapixels = 150
  static let videoHours = 100
  static let photoBytes = 1_000_000_000
  static let metadataBytes = 16_000_000
  static let iptcBytes = 256_000

  static func check(_ size: PixelSize, megapixels: Int = megapixels) throws {
    guard size.width > 0, size.height > 0 else { throw Problem("it has no pixels") }
    guard Double(size.width) * Double(size.height) <= Double(megapixels) * 1e6 else {
      throw Problem("it claims \(size.width)×\(size.height) pixels, above the limit of \(megapixels) megapixels")
    }
  }
}
