import Analyses
import Basics
import Catalog
import Media
import Model

/// Estimates the work of analyzing an item, in seconds of one core of an AMD Zen 3.
///
/// A scan measures its own pace, so these figures only need to be right in proportion. They keep the time left steady
/// when a library's newer files differ from its older ones, and stand in for a pace that is not measured yet.
package enum WorkModel {
  /// The work for a phone's JPEG.
  package static let typicalPhoto = 0.11
  /// The work for each byte of a phone's video.
  package static let typicalVideoByte = 0.25e-6
  /// The bytes in a second of a phone's video.
  package static let typicalVideoRate = 2e6

  /// Returns an item's size class. Each class of videos has twice the pixels of the one before. All photos are in one
  /// class, since their times cannot be measured apart.
  static func sizeClass(of kind: Item.Kind, size: PixelSize) -> Int {
    kind == .photo ? 0 : size.pixelCount.leadingZeroBitCount
  }

  /// Returns the expected work for an item.
  /// - Parameter slowWork: The costs of the slow analyses.
  /// - Parameter findsFaces: Whether photos are searched for faces, which they are not in the second pass.
  static func work(of item: UnanalyzedItem, slowWork: [SlowWork], findsFaces: Bool) -> Double {
    let duration = item.duration
    let megabytes = Double(item.bytes) / 1e6
    let megapixels = Double(item.size.pixelCount) / 1e6
    guard item.kind == .photo else {
      let slow = duration * slowWork.map(\.perVideoSecond).reduce(0, +)
      // A byte costs more in larger frames, which are mostly HEVC.
      return slow + 0.9 + duration * (0.06 + 0.03 * megapixels) + megabytes * (0.08 + 0.02 * megapixels)
    }
    let looking = slowWork.map(\.perPhoto).reduce(findsFaces ? 0.03 + 0.04 * min(megapixels, 1) : 0, +)
    // The bytes are capped, because only a RAW file's embedded JPEG is decoded, and uncompressed bytes cost little.
    let coded = min(megabytes, 0.4 * megapixels)
    let ending = item.fileName.fileExtension
    let isJPEG = ending.hasPrefix("jp") || MediaFormat.rawExtensions.contains(ending)
    return looking + (isJPEG ? 0.014 * coded : 0.01 * megapixels + 0.05 * coded)
  }
}
