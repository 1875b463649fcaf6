import Basics

/// Where a date comes from, starting with the most trusted source. The raw values are stored, and the case names appear
/// in JSON output.
package enum DateSource: Int, Comparable, Sendable {
  case user, sidecar, exif, xmp, iptc, takeout, icloud, facebook, video, thm, name, folder, copy, disk

  package static func < (left: Self, right: Self) -> Bool { left.rawValue < right.rawValue }

  /// Whether the file itself holds the date, so that any copy of its bytes has it too.
  package var isInFile: Bool { [.exif, .xmp, .iptc, .video].contains(self) }

  package var phrase: String {
    switch self {
    case .user: "set by you"
    case .sidecar: "from its sidecar"
    case .exif: "from EXIF"
    case .xmp: "from XMP"
    case .iptc: "from IPTC"
    case .takeout: "from Google Takeout"
    case .icloud: "from iCloud Photos"
    case .facebook: "from Facebook"
    case .video: "from the video"
    case .thm: "from its THM file"
    case .name: "from its name"
    case .folder: "from its folder's name"
    case .copy: "from its original"
    case .disk: "its time on disk"
    }
  }
}

/// The title, caption and keywords of a file.
package struct FileWords: Equatable, Sendable {
  package var title: String?
  package var caption: String?
  /// The keywords. Each is a path through a hierarchy, starting with the most general level.
  package var keywords: [[String]] = []

  package init(title: String? = nil, caption: String? = nil, keywords: [[String]] = []) {
    self.title = title
    self.caption = caption
    self.keywords = keywords
  }
}

/// What is known about one file. Copies of a picture may differ in all of this, except in a date that the user has set.
package struct FileDetails: Equatable, Sendable {
  /// The item, with the path, date, camera and rating of this file.
  package var item: Item
  package var dateSource: DateSource?
  package var coordinate: Coordinate?
  package var locality: Locality?
  /// Where the photos around it were taken, if the item has no place of its own. Nothing may write this into a file.
  package var guessedLocality: Locality?
  package var words = FileWords()
  /// The words that were read in the picture, line by line.
  package var printedText: String?

  package init(item: Item) { self.item = item }

  package var rating: Int? { item.rating }
}
