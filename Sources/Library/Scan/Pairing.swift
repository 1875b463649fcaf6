import Basics
import Database
import Media

/// A RAW file or a Live Photo's video is one item with the photo of the same stem, and that photo stands for both.
struct Pairing {
  enum Role: String { case photo, raw, video, unknown }

  /// Apple's are three seconds long.
  static let longestLiveVideo = 4.5

  let stem: String
  let role: Role

  init(_ name: BytePath) {
    let (ending, stem) = (name.fileExtension, name.withoutExtension.description.lowercased())
    role =
      MediaFormat.photoExtensions.contains(ending)
      ? .photo
      : MediaFormat.rawExtensions.contains(ending)
        ? .raw : MediaFormat.videoExtensions.contains(ending) ? .video : .unknown
    // As iCloud's downloaders name the video.
    self.stem = role == .video && stem.hasSuffix("_hevc") ? String(stem.dropLast(5)) : stem
  }

  /// Of a row of `file`.
  static let hasPhoto: SQL = """
    role IN ('raw', 'video') AND EXISTS (SELECT 1 FROM file photo
      WHERE photo.directory = file.directory AND photo.stem = file.stem AND photo.role = 'photo' AND photo.failure IS NULL)
    """

  /// After a photo came, went or failed.
  func reconsiderPartners(in directory: Int, _ connection: Connection) throws {
    guard role == .photo else { return }
    try connection.run(
      "UPDATE file SET pending = 1 WHERE directory = \(directory) AND stem = \(stem) AND role IN ('raw', 'video') AND failure IS NULL"
    )
  }
}
