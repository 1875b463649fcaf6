import Basics
import Media

/// What a file's name says about the pair that the file may belong to.
///
/// A RAW file or a Live Photo's video forms one item with a photo of the same stem, if `SameShot` finds evidence for
/// that. The photo then stands for both.
package struct Pairing {
  /// The part that a file can play in a pair. A `single` file has the name of a photo or a video, but is never paired.
  package enum Role: String { case photo, raw, video, single, unknown }

  /// The longest that a Live Photo's video can be, in seconds. Apple's are three seconds long.
  static let longestLiveVideo = 4.5

  package let stem: String
  package let role: Role

  package init(_ name: BytePath) {
    let ending = name.fileExtension
    if MediaFormat.photoExtensions.contains(ending) {
      role = .photo
    } else if MediaFormat.rawExtensions.contains(ending) {
      role = .raw
    } else if MediaFormat.rarePhotoExtensions.contains(ending) || MediaFormat.rareVideoExtensions.contains(ending) {
      role = .single
    } else {
      role = MediaFormat.videoExtensions.contains(ending) || Self.isMotionPart(name) ? .video : .unknown
    }
    stem = Self.stem(of: name, as: role)
  }

  /// Returns whether this names the video that Google extracts from a motion photo. It can be paired at any length.
  static func isMotionPart(_ name: BytePath) -> Bool {
    name.fileExtension == "mp" || name.fileExtension.hasPrefix("mp~")
  }

  static func isCalledVideo(_ name: BytePath) -> Bool {
    Pairing(name).role == .video || MediaFormat.rareVideoExtensions.contains(name.fileExtension)
  }

  private static func stem(of name: BytePath, as role: Role) -> String {
    let stem = (isMotionPart(name) ? name : name.withoutExtension).description.lowercased()
    // Google's pairs are X.MP.jpg with X.MP, X.MP~2.jpg with X.MP~2, and X.MP(1).jpg with X(1).MP.
    if stem.utf8.contains(UInt8(ascii: ".")), let match = stem.wholeMatch(of: /(.*)\.mp(~\d+|\(\d+\))?/) {
      return String(match.1 + (match.2 ?? ""))
    }
    guard role == .video || role == .raw else { return stem }
    // An Apple library names the other half after the photo's UUID, and iCloud's downloaders add the codec.
    if let match = stem.wholeMatch(of: /([0-9a-f-]{36})_\d/) { return String(match.1) }
    return role == .video && stem.hasSuffix("_hevc") ? String(stem.dropLast(5)) : stem
  }
}
