import Basics

/// Identifies a picture that the library can supply.
package enum PictureSource: Hashable, Sendable {
  package static let largestCrowd = 9

  case face(FaceID)
  /// Several small faces in rows. Places that no face takes show a faceless figure.
  case crowd([FaceID])
  /// An item's stored thumbnail, cropped to fill its rectangle. The crop keeps any of these people in view.
  case thumbnail(item: ItemID, showing: [PersonID] = [])
  /// The same as `thumbnail`, for a large tile. That of a photo is made from its file.
  case enlargement(item: ItemID, showing: [PersonID])
  /// An item's stored thumbnail, without cropping.
  case preview(item: ItemID)
  /// Part of a photo from its file, with boxes drawn on it.
  case photo(item: ItemID, region: Box, outlines: [Outline])
  /// The exact frame of a video at this time.
  case frame(item: ItemID, time: Double)
  /// The small stored frame that is nearest before this time. Showing it needs no video decoder.
  case storedFrame(item: ItemID, time: Double)
  /// The sea, the land and the borders of a map.
  case map(MapView, MapColours)

  package enum MapColours: Sendable {
    case dark, light
    /// Colours that stay apart on a terminal with sixteen colours or none.
    case plain
  }

  package struct Outline: Hashable, Sendable {
    package var box: Box
    package var isCurrent: Bool

    package init(box: Box, isCurrent: Bool) {
      self.box = box
      self.isCurrent = isCurrent
    }
  }
}
