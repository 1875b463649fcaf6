import Basics
import Catalog
import Metadata
import Model
import Platform

extension Corrector {
  func redate(_ subject: ItemSet, _ change: DateChange) async throws -> String {
    let copies = try await stores.catalog.read { try $0.sets.dates(of: subject) }
    let files = try Self.oneOfEachPicture(in: copies, for: change)
    guard !files.isEmpty else { throw Problem("those files are no longer in the library") }
    let dates = try files.map { (content: $0.content, date: try Self.date(of: $0, after: change)) }
    let what = files.count == 1 ? "date of \(files[0].path.name)" : "dates of \(files.count.counted("file"))"
    let summary =
      switch change {
      case .set(let time): "Set the \(what) to \(time.dateAndClock)"
      case .shift(let shift): "Shifted the \(what) by \(shift)"
      case .reset: "Took back your \(what)"
      }
    return try await edit(summary) { editor in
      for (content, date) in dates { try editor.setDate(date, of: content) }
    }
  }

  private static func oneOfEachPicture(in copies: [DatedFile], for change: DateChange) throws -> [DatedFile] {
    var firsts: [ContentID: DatedFile] = [:]
    var files: [DatedFile] = []
    for copy in copies {
      guard let first = firsts[copy.content] else {
        firsts[copy.content] = copy
        files.append(copy)
        continue
      }
      // Copies that have only their times on disk always differ, and neither time is worth keeping, so that is no
      // conflict.
      guard case .shift = change, first.taken != copy.taken, first.source != .disk || copy.source != .disk else {
        continue
      }
      throw Problem(
        """
        \(first.path) and \(copy.path) are one picture with two dates, and a correction holds for both; \
        name only the one to shift from
        """)
    }
    return files
  }

  private static func date(of file: DatedFile, after change: DateChange) throws -> LocalTime? {
    switch change {
    case .set(let time): return time
    case .reset: return nil
    case .shift(let shift):
      guard file.taken.digits != 0 else { throw Problem("\(file.path) has no date to shift; set one first") }
      // Only a name, a folder or IPTC gives a day alone. In other sources midnight may be a real time, as on a clock
      // that was reset.
      let isDayAlone = file.taken.precision == .day && [.name, .folder, .iptc].contains(file.source)
      guard let shifted = file.taken.shifted(by: shift, isDayAlone: isDayAlone) else {
        throw Problem("\(shift) would move \(file.path) out of the years 1826 to 2200")
      }
      return shifted
    }
  }
}

extension LocalTime {
  /// Returns the shifted date. A date that gives only a year, a month or a day is shifted from its middle, and keeps
  /// its precision.
  fileprivate func shifted(by shift: DateShift, isDayAlone: Bool) -> LocalTime? {
    let months = year * 12 + (month == 0 ? 6 : month - 1) + shift.months
    let wantedDay = month == 0 ? 1 : day == 0 ? 15 : day
    // If the new month lacks that day, its last day is used.
    let days = (1...wantedDay).reversed().lazy.compactMap {
      LocalTime(year: months / 12, month: months % 12 + 1, day: $0)
    }
    guard let newDay = days.first else { return nil }
    let clock = isDayAlone ? 12 * Seconds.perHour : secondsAsIfUTC - cut(to: .day).secondsAsIfUTC
    let moved = LocalTime(secondsSince1970: newDay.secondsAsIfUTC + clock + shift.seconds, in: .gmt)
    return day == 0 || isDayAlone ? moved?.cut(to: precision) : moved
  }
}
