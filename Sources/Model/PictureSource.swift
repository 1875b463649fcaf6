import Basics

/// Names a picture that the library can supply.
package enum PictureSource: Hashable, Sendable {
  case face(String)
  /// The middle of an item's stored thumbnail, filling its place.
  case thumbnail(item: Int)
  /// The same thumbnail, whole.
  case preview(item: Int)
  /// Part of a photo from its file, with boxes drawn on it.
  case photo(item: Int, region: Box, outlines: [Outline])
  /// The exact frame of a video at this time.
  case frame(item: Int, time: Double)
  /// The small stored frame nearest before this time, which needs no decoder.
  case storedFrame(item: Int, time: Double)

  package struct Outline: Hashable, Sendable {
    package var box: Box
    package var isCurrent: Bool

    package init(box: Box, isCurrent: Bool) {
      self.box = box
      self.isCurrent = isCurrent
    }
  }
}
