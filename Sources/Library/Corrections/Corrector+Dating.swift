import Basics
import Model
import Platform

extension Corrector {
  func redate(_ subject: DateChange.Subject, _ change: DateChange) async throws -> String {
    var seen: Set<ContentID> = []
    let files = try await mirror.catalog.read { try $0.details.dates(of: subject) }.filter {
      seen.insert($0.content).inserted
    }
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

  private static func date(of file: DatedFile, after change: DateChange) throws -> LocalTime? {
    switch change {
    case .set(let time): return time
    case .reset: return nil
    case .shift(let shift):
      guard file.taken.digits != 0 else { throw Problem("\(file.path) has no date to shift; set one first") }
      guard let shifted = file.taken.shifted(by: shift) else {
        throw Problem("\(shift) would move \(file.path) out of the years 1826 to 2200")
      }
      return shifted
    }
  }
}

extension LocalTime {
  /// A year or a month alone moves from its middle, and becomes no more exact.
  fileprivate func shifted(by shift: DateShift) -> LocalTime? {
    let months = year * 12 + (month == 0 ? 6 : month - 1) + shift.months
    let wantedDay = month == 0 ? 1 : day == 0 ? 15 : day
    // A day that the new month lacks becomes its last.
    let days = (1...wantedDay).reversed().lazy.compactMap {
      LocalTime(year: months / 12, month: months % 12 + 1, day: $0)
    }
    guard let newDay = days.first else { return nil }
    let clock = secondsAsIfUTC - cut(to: .day).secondsAsIfUTC
    let moved = LocalTime(secondsSince1970: newDay.secondsAsIfUTC + clock + shift.seconds, in: .gmt)
    return day == 0 ? moved?.cut(to: precision) : moved
  }
}
