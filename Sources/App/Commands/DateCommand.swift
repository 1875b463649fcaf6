import Model

extension Flag {
  static let setDate = Flag(
    name: "--set", value: "DATE",
    help: "Set the date, such as “2015-06-21 14:30”, 2015-06 or 1948; “none” restores the file's own")
  static let shiftDate = Flag(
    name: "--shift", value: "DURATION", help: "Shift the date by an amount such as +1h, -30m, +2d, -1y6mo or +01:30")
}

extension Command {
  static let date = Command(
    name: "date", arguments: "FILE…", summary: "Set or shift the dates of files, without changing the files",
    flags: [.setDate, .shiftDate]
  ) { context in
    let change = try context.invocation.dateChange()
    return .done(try await context.apply(.redate(context.listedFiles(), change)))
  }
}

extension Invocation {
  fileprivate func dateChange() throws -> DateChange {
    guard has(.setDate) != has(.shiftDate) else {
      throw UsageError("“date” needs either --set DATE or --shift DURATION")
    }
    do {
      return try text(.setDate).map(DateChange.init(date:)) ?? .shift(DateShift(text(.shiftDate) ?? ""))
    } catch {
      throw UsageError("\(error)")
    }
  }
}
