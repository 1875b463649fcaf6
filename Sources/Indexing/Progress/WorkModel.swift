import Analyses
import Basics
import Catalog
import Media
import Model

/// What analyzing an item is expected to take, in seconds of one core of an AMD Zen 3.
///
/// A scan measures its own pace, so these need only hold in proportion. They keep the time left steady where a library's
/// newer files are of another kind than its older ones, and stand in for a pace that is not measured yet.
package enum WorkModel {
  /// Of a phone's JPEG.
  package static let typicalPhoto = 0.11
  /// For each byte of a phone's video.
  package static let typicalVideoByte = 0.25e-6
  /// The bytes in a second of a phone's video.
  package static let typicalVideoRate = 2e6

  /// Each class of videos has twice the pixels of the last. Photos are all of one, as their times cannot be told apart.
  static func sizeClass(of kind: Item.Kind, size: PixelSize) -> Int {
    kind == .photo ? 0 : size.pixelCount.leadingZeroBitCount
  }

  /// - Parameter slowWork: Of the slow analyses. With any, it is the second pass, which looks for no face in a photo.
  static func work(of item: UnanalyzedItem, slowWork: [SlowWork]) -> Double {
    let duration = item.duration
    let megabytes = Double(item.bytes) / 1e6
    let megapixels = Double(item.size.pixelCount) / 1e6
    guard item.kind == .photo else {
      let slow = duration * slowWork.map(\.perVideoSecond).reduce(0, +)
      // A byte costs more in larger frames, which are mostly HEVC.
      return slow + 0.9 + duration * (0.06 + 0.03 * megapixels) + megabytes * (0.08 + 0.02 * megapixels)
    }
    let looking = slowWork.isEmpty ? 0.03 + 0.04 * min(megapixels, 1) : slowWork.map(\.perPhoto).reduce(0, +)
    // Of a RAW file only its JPEG is decoded, and what is stored without compression costs little by the byte.
    let coded = min(megabytes, 0.4 * megapixels)
    let ending = item.fileName.fileExtension
    let isJPEG = ending.hasPrefix("jp") || MediaFormat.rawExtensions.contains(ending)
    return looking + (isJPEG ? 0.014 * coded : 0.01 * megapixels + 0.05 * coded)
  }
}
