import Basics
import Platform

/// The time that a file's name holds.
package enum DateInName: Equatable {
  case local(LocalTime)
  /// In seconds since 1970.
  case universal(Int)

  /// As in IMG_20190621_143000, IMG-20191006-WA0002, "2019-06-21 14.30.00" or FB_IMG_1561127400000. Digits that
  /// would lie in the future are an ID, and so is any other long run.
  package init?(_ name: BytePath, now: Int) {
    let stem = name.withoutExtension.bytes
    let runs = stem.split { !(0x30...0x39).contains($0) }
    // The clock that named it may be in any zone.
    let latest = now + 86400
    if let time = Self.calendarTimes(in: runs).first(where: { $0.secondsAsIfUTC <= latest }) {
      // Google's phones name their files in UTC.
      self =
        stem.starts(with: "PXL_".utf8) && time.precision == .second ? .universal(time.secondsAsIfUTC) : .local(time)
      return
    }
    // A letter after the digits makes them part of a hash.
    let stamps = runs.filter { $0.count == 13 && !(0x61...0x66).contains((stem[safe: $0.endIndex] ?? 0) | 0x20) }
    let seconds = stamps.compactMap { Int(String(decoding: $0.prefix(10), as: UTF8.self)) }
    guard let stamp = seconds.first(where: { $0 >= 1_000_000_000 && $0 <= latest }) else { return nil }
    self = .universal(stamp)
  }

  private static func calendarTimes(in digitRuns: [ArraySlice<UInt8>]) -> [LocalTime] {
    let runs = digitRuns.map { String(decoding: $0, as: UTF8.self) }
    return runs.indices.filter { runs[$0].hasPrefix("19") || runs[$0].hasPrefix("20") }.compactMap { start in
      let lengths = runs[start...].map(\.count)
      let isSpread = lengths.starts(with: [4, 2, 2])
      guard isSpread || [8, 14, 17].contains(lengths[0]) else { return nil }
      let after = lengths.dropFirst(isSpread ? 3 : 1)
      let timeRuns = lengths[0] > 8 ? 0 : after.starts(with: [2, 2, 2]) ? 3 : [6, 9].contains(after.first) ? 1 : 0
      let digits = Array(runs[start...].prefix((isSpread ? 3 : 1) + timeRuns).joined())
      let parts = [String(digits[..<4])] + Array(digits[4...]).chunks(of: 2).map { String($0) }
      // Zeros mean an unknown month only where dashes show that a date is meant.
      return LocalTime(parsing: parts.joined(separator: " ")).flatMap { isSpread || $0.day != 0 ? $0 : nil }
    }
  }
}
