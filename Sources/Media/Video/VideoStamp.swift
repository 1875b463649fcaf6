import Basics

/// When an exported video was filmed.
package struct VideoStamp: Sendable {
  /// The time that the local clock showed.
  package var local: LocalTime?
  package var universal: LocalTime?

  package init(local: LocalTime?, universal: LocalTime?) {
    self.local = local
    self.universal = universal
  }

  /// The tags to write, under FFmpeg's names. MP4's creation time cannot be before 1970, or lack its day.
  var tags: [String: String] {
    var tags: [String: String] = [:]
    tags["date"] = local.map { $0.precision == .second ? $0.description : $0.date }
    if let universal, universal.secondsAsIfUTC > 0, local?.day != 0 { tags["creation_time"] = "\(universal)Z" }
    return tags
  }
}
