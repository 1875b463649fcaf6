import Basics
import Media

/// A RAW file or a Live Photo's video is one item with the photo of the same stem, and that photo stands for both.
struct Pairing {
  /// A file that is `single` is named as a photo or a video, and pairs with nothing.
  enum Role: String { case photo, raw, video, single, unknown }

  /// Apple's are three seconds long.
  static let longestLiveVideo = 4.5

  let stem: String
  let role: Role

  init(_ name: BytePath) {
    let ending = name.fileExtension
    let stem = name.withoutExtension.description.lowercased()
    if MediaFormat.photoExtensions.contains(ending) {
      role = .photo
    } else if MediaFormat.rawExtensions.contains(ending) {
      role = .raw
    } else if MediaFormat.rarePhotoExtensions.contains(ending) || MediaFormat.rareVideoExtensions.contains(ending) {
      role = .single
    } else {
      role = MediaFormat.videoExtensions.contains(ending) ? .video : .unknown
    }
    // As iCloud's downloaders name the video.
    self.stem = role == .video && stem.hasSuffix("_hevc") ? String(stem.dropLast(5)) : stem
  }
}
