import Basics

/// Names a picture that the library can supply.
package enum PictureSource: Hashable, Sendable {
  case face(FaceID)
  /// The middle of an item's stored thumbnail, filling its place. Any of these people in it is kept in view.
  case thumbnail(item: ItemID, showing: [PersonID] = [])
  /// The same thumbnail, whole.
  case preview(item: ItemID)
  /// Part of a photo from its file, with boxes drawn on it.
  case photo(item: ItemID, region: Box, outlines: [Outline])
  /// The exact frame of a video at this time.
  case frame(item: ItemID, time: Double)
  /// The small stored frame nearest before this time, which needs no decoder.
  case storedFrame(item: ItemID, time: Double)

  package struct Outline: Hashable, Sendable {
    package var box: Box
    package var isCurrent: Bool

    package init(box: Box, isCurrent: Bool) {
      self.box = box
      self.isCurrent = isCurrent
    }
  }
}
