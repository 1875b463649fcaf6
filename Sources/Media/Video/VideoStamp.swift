import Basics

/// When an exported video was filmed.
package struct VideoStamp: Sendable {
  /// What the clock showed there.
  package var local: LocalTime?
  package var universal: LocalTime?

  package init(local: LocalTime?, universal: LocalTime?) {
    self.local = local
    self.universal = universal
  }

  /// As FFmpeg names them. MP4 cannot hold an instant before 1970, nor a date without its day.
  var tags: [String: String] {
    var tags: [String: String] = [:]
    tags["date"] = local.map { $0.precision == .second ? $0.description : $0.date }
    if let universal, universal.secondsAsIfUTC > 0, local?.day != 0 { tags["creation_time"] = "\(universal)Z" }
    return tags
  }
}
