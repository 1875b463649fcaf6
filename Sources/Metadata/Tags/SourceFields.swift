import Basics
import Media
import Model

/// What one source, such as EXIF or a sidecar, says about a file.
package struct SourceFields: Sendable {
  /// When the picture was taken, and when it became a file.
  package var original: LocalTime?
  var digitized: LocalTime?
  /// The zone of `original`, in seconds east of Greenwich.
  package var zoneOffset: Int?
  /// Whether `original` says that it is in UTC.
  var isMarkedUTC = false
  package var coordinate: Coordinate?
  /// The place's names, as somebody typed them.
  package var locality: Locality?
  package var camera: String?
  package var words = FileWords()
  /// The number of stars. Zero means that the source explicitly gives none, and -1 that it rejects the picture.
  package var rating: Int?
  /// The flag of Lightroom or digiKam: 1 for a pick, -1 for a reject, and 0 for explicitly neither.
  var flag: Int?

  /// A pick wins over a reject, since it is not known which of the two is the newer.
  var pick: Pick? { flag == 1 ? .favourite : flag == -1 || rating == -1 ? .discarded : nil }
}

extension SourceFields {
  /// The name of a camera or a place is cut off at this length.
  private static let longestName = 200

  init(_ exif: Exif) {
    self.init(
      original: exif.original, digitized: exif.digitized, zoneOffset: exif.zoneOffset, coordinate: exif.coordinate,
      camera: exif.camera, rating: exif.rating)
    words = FileWords(title: exif.title, caption: exif.caption, keywords: exif.keywords.map(FileWords.levels))
  }

  init(_ iptc: IPTC) {
    self.init(original: iptc.created, digitized: iptc.digitized)
    locality = Self.locality(town: iptc.town, region: iptc.region, country: iptc.country)
    words = FileWords(title: iptc.title, caption: iptc.caption, keywords: iptc.keywords.map(FileWords.levels))
  }

  init(_ video: VideoTags) {
    self.init(coordinate: video.coordinate, camera: video.camera)
    words = FileWords(title: video.title, caption: video.caption, keywords: video.keywords.map(FileWords.levels))
  }

  init(_ packet: XMPPacket) {
    let taken = ["exif:DateTimeOriginal", "photoshop:DateCreated"].compactMap { packet[$0] }.first {
      LocalTime(parsing: $0) != nil
    }
    original = taken.flatMap(LocalTime.init(parsing:))
    zoneOffset = taken.flatMap(LocalTime.offset)
    isMarkedUTC =
      zoneOffset == 0 || ["z", "utc", "gmt", "+00"].contains { taken?.trimmed.lowercased().hasSuffix($0) == true }
    digitized =
      ["exif:DateTimeDigitized", "xmp:CreateDate"].compactMap { packet[$0].flatMap(LocalTime.init(parsing:)) }.first
    coordinate = Coordinate(
      latitude: packet.degrees("exif:GPSLatitude"), longitude: packet.degrees("exif:GPSLongitude"))
    camera = Exif.camera(make: packet.text("tiff:Make"), model: packet.text("tiff:Model"))
    locality = Self.locality(
      town: packet.text("photoshop:City"), region: packet.text("photoshop:State"),
      country: packet.text("photoshop:Country"))
    rating = packet.stars
    flag = packet.flag
    words.title = ["dc:title", "photoshop:Headline", "acdsee:caption"].compactMap(packet.text).first
    words.caption = ["dc:description", "tiff:ImageDescription", "acdsee:notes"].compactMap(packet.text).first
    words.keywords = packet.keywords
  }

  /// Each field comes from the first source that has it, and the keywords from all.
  init(merging sources: [SourceFields]) {
    let dated = sources.first { $0.original != nil }
    original = dated?.original
    zoneOffset = dated?.zoneOffset
    isMarkedUTC = dated?.isMarkedUTC == true
    digitized = sources.compactMap(\.digitized).first
    coordinate = sources.compactMap(\.coordinate).first
    locality = sources.compactMap(\.locality).first
    camera = sources.compactMap(\.camera).first.map { String($0.prefix(Self.longestName)) }
    rating = sources.compactMap(\.rating).first
    flag = sources.compactMap(\.flag).first
    words = FileWords(merging: sources.map(\.words))
  }

  private static func locality(town: String?, region: String?, country: String?) -> Locality? {
    let names = [town, region, country].map { name in
      name.map { FileWords.cut($0, to: longestName).trimmed }.flatMap { $0.isEmpty ? nil : $0 }
    }
    return Locality(typedTown: names[0], region: names[1], country: names[2])
  }
}

extension FileWords {
  /// These limits are documented in docs/reference/formats.md.
  private static let longestText = 10_000
  private static let longestKeyword = 200
  private static let mostKeywords = 2000
  private static let mostLevels = 20

  /// The texts that cameras and encoders write by default, which are not real titles or captions.
  private static let fillers: Set<String> = [
    "sony dsc", "default", "digital camera", "samsung", "camera", "exif_jpeg_picture", "exif_jpeg_420",
    "my beautiful picture",
    "untitled", "oznor", "dav", "cof", "sdr", "mde", "ptr", "rhdr", "edf", "samsung camera pictures",
  ]
  private static let fillerStarts = ["DCIM", "Lavc", "<KENOX", "<Digimax", "<Samsung", "<VLUU"]

  package static func levels(_ keyword: String) -> [String] { keyword.split(separator: "|").map(String.init) }

  init(merging sources: [FileWords]) {
    self.init(
      title: sources.compactMap { Self.written($0.title) }.first,
      caption: sources.compactMap { Self.written($0.caption) }.first)
    let paths = sources.flatMap { InternalTags.removed(from: $0.keywords) }.map { levels in
      levels.suffix(Self.mostLevels).map { Self.cut($0.trimmed, to: Self.longestKeyword) }.filter { !$0.isEmpty }
    }
    // Programs repeat each level of a hierarchy as a plain keyword.
    let nested = Set(paths.filter { $0.count > 1 }.joined().map(\.folded))
    var seen: Set<[String]> = [[]]
    let distinct = paths.filter { path in
      (path.count != 1 || !nested.contains(path[0].folded)) && seen.insert(path.map(\.folded)).inserted
    }
    keywords = Array(distinct.prefix(Self.mostKeywords))
  }

  fileprivate static func cut(_ text: String, to length: Int) -> String { String(text.unicodeScalars.prefix(length)) }

  private static func written(_ given: String?) -> String? {
    guard let text = given.map({ cut($0, to: longestText).trimmed }), !text.isEmpty else { return nil }
    let plain = text.lowercased()
    let isFiller =
      fillers.contains(plain) || text.hasSuffix("DIGITAL CAMERA") || fillerStarts.contains(where: text.hasPrefix)
    return isFiller ? nil : text
  }
}

extension XMPPacket {
  fileprivate func windowsTexts(_ name: String) -> [String] {
    texts("MicrosoftPhoto:" + name) + texts("MicrosoftPhoto_1_:" + name)
  }

  /// The lists of keywords. Those of digiKam and Windows have slashes between their levels, and the others bars.
  private static let keywordLists = ["lr:hierarchicalSubject", "mediapro:CatalogSets", "dc:subject"]

  /// The names of the lists of keywords that it has, even empty ones.
  var namesOfKeywordLists: Set<String> { Set((Self.keywordLists + ["digiKam:TagsList"]).filter { self[$0] != nil }) }

  fileprivate var keywords: [[String]] {
    let withSlashes = texts("digiKam:TagsList") + windowsTexts("LastKeywordXMP")
    return Self.keywordLists.flatMap(texts).map(FileWords.levels)
      + withSlashes.map { $0.split(separator: "/").map(String.init) }
  }

  /// digiKam's labels are none, rejected, pending and accepted. Premiere marks every clip as not good until the user
  /// says otherwise, so that counts only without a duration.
  fileprivate var flag: Int? {
    let good = text("xmpDM:good").flatMap(Bool.init(answer:))
    let flags = [
      number("xmpDM:pick")?.signum() ?? good.map { $0 ? 1 : self["xmpDM:duration"] == nil ? -1 : 0 },
      number("digiKam:PickLabel").flatMap { [0, -1, 0, 1][safe: $0] },
    ].compactMap { $0 }
    return flags.filter { $0 != 0 }.max() ?? flags.first
  }

  fileprivate var stars: Int? {
    if let stars = (text("xmp:Rating") ?? text("acdsee:rating")).flatMap({ Double($0) }) {
      return abs(stars) <= 5 ? Int(stars.rounded()) : nil
    }
    // Windows writes 1, 25, 50, 75 and 99 for one to five stars.
    let percent = windowsTexts("Rating").first.flatMap { Int($0) }
    return percent.flatMap { (1...100).contains($0) ? ($0 + 12) / 25 + 1 : nil }
  }

  /// XMP writes “41,53.41N” or “41,53,25N”, and some programs a plain number.
  fileprivate func degrees(_ path: String) -> Double? {
    guard let text = text(path) else { return nil }
    let parts = text.split { !$0.isNumber && $0 != "." && $0 != "-" }.compactMap { Double($0) }
    return Coordinate.degrees(parts, toward: text.last?.isLetter == true ? text.last : self[path + "Ref"]?.first)
  }
}
