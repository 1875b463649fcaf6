import Basics

extension LocalTime {
  /// As in IMG_20190621_143000, IMG-20191006-WA0002 or "2019-06-21 14.30.00". A longer run of digits is no date.
  package init?(inName name: BytePath) {
    let runs = name.withoutExtension.bytes.split { !(0x30...0x39).contains($0) }.map {
      String(decoding: $0, as: UTF8.self)
    }
    for start in runs.indices where runs[start].hasPrefix("19") || runs[start].hasPrefix("20") {
      let lengths = runs[start...].map(\.count)
      let isSpread = lengths.starts(with: [4, 2, 2])
      guard isSpread || [8, 14, 17].contains(lengths[0]) else { continue }
      let after = lengths.dropFirst(isSpread ? 3 : 1)
      let timeRuns = lengths[0] > 8 ? 0 : after.starts(with: [2, 2, 2]) ? 3 : [6, 9].contains(after.first) ? 1 : 0
      let digits = Array(runs[start...].prefix((isSpread ? 3 : 1) + timeRuns).joined())
      let parts = [String(digits[..<4])] + Array(digits[4...]).chunks(of: 2).map { String($0) }
      guard let date = LocalTime(parsing: parts.joined(separator: " ")), date.year < 2080 else { continue }
      self = date
      return
    }
    return nil
  }
}
