import Basics
import Foundation
import Media
import Model

extension VideoStamp {
  /// Makes the stamp for a part of a film. It uses the library's date where that is better than the video's own.
  /// It blocks.
  /// - Parameter details: Nil for a video that is not in the library.
  init(of part: FilmPart, details: FileDetails?, in timeZone: TimeZone) throws {
    func atStart(_ time: LocalTime?) -> LocalTime? {
      guard let time, time.precision == .second else { return time }
      return LocalTime(secondsSince1970: time.secondsAsIfUTC + Int(part.span.lowerBound), in: .gmt)
    }
    let own = part.kind == .video ? try VideoInfo.describeWithTags(part.path).1 : nil
    guard let details, details.dateSource != .disk, let taken = details.item.taken else {
      self.init(local: atStart(own?.local), universal: atStart(own?.universal))
      return
    }
    let universal = details.dateSource == .video ? own?.universal : nil
    self.init(
      local: atStart(taken),
      universal: atStart(universal ?? LocalTime(secondsSince1970: taken.seconds(in: timeZone), in: .gmt)))
  }

  /// Returns the time that the local clock showed. If only UTC is known, it is that of a clock in this zone.
  func clock(in timeZone: TimeZone) -> LocalTime? {
    local ?? universal.flatMap { LocalTime(secondsSince1970: $0.secondsAsIfUTC, in: timeZone) }
  }
}

extension LocalTime {
  /// Returns the seconds since 1970 at which a clock in this zone shows this time.
  func seconds(in timeZone: TimeZone) -> Int {
    let nearly = secondsAsIfUTC - timeZone.secondsFromGMT(for: Date(timeIntervalSince1970: Double(secondsAsIfUTC)))
    return secondsAsIfUTC - timeZone.secondsFromGMT(for: Date(timeIntervalSince1970: Double(nearly)))
  }
}
