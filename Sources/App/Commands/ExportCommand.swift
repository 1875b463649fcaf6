import Basics
import Library
import Model

extension Flag {
  static let exportTarget = Flag(
    name: output.name, short: output.short, value: "TARGET",
    help: "The folder to write to, or a file whose name ends in .zip")
  static let size = Flag(
    name: "--size", value: "PIXELS", help: "Write JPEGs of at most this many pixels on the long side")
  static let jpeg = Flag(name: "--jpeg", help: "Write JPEGs, upright and in sRGB, instead of the originals")
  static let noLocation = Flag(name: "--no-location", help: "Leave out the GPS position, even from originals")
  static let location = Flag(name: "--location", help: "Include the GPS position, even in JPEGs and sidecars")
  static let doubtful = Flag(name: "--doubtful", help: "Include the doubtful matches of a description")
}

extension Command {
  static let export = Command(
    name: "export", arguments: "[QUERY…]", summary: "Export the matching files to a folder or a zip file",
    flags: [.size, .jpeg, .location, .noLocation, .doubtful] + Flag.ofSearch, requiredFlags: [.exportTarget]
  ) { context in
    var export = PhotoExport(.files([]), to: context.invocation.path(.exportTarget) ?? BytePath(""))
    export.form = try context.invocation.exportForm()
    export.wantsLocation = try context.invocation.wantsLocation()
    export.limit = try context.limit()
    try await context.library.rereadIfOutdated(report: context.progress.show)
    var expanded: Query?
    let query = try await context.query().parsed
    if let query {
      try await context.library.checkExclusions(of: query)
      expanded = try await context.library.expanded(query)
    }
    export.takesDiscarded = expanded?.asksForDiscarded == true
    export.reach = (context.order == .best && export.limit != .max ? Purpose.picking : .browsing).reach(of: expanded)
    let found = try await context.files(matching: query, isForExport: true).map(\.item)
    let taken = found.filter { !$0.isDoubtful || context.invocation.has(.doubtful) }
    if case let count = found.count - taken.count, count > 0 {
      context.warn("\(count.counted("match is", "matches are")) doubtful, and left out without --doubtful")
    }
    export.source = .files(taken.map(\.path))
    let outcome = try await context.library.exportPhotos(export, report: context.progress.show)
    for file in outcome.failed { context.warn("cannot read \(file.path): \(file.reason)") }
    return Output(
      json: .object([
        "done": outcome.summary, "files": outcome.written.map { JSON.file($0.source, ["name": $0.name.description]) },
        "failed": outcome.failed.map(JSON.failure),
      ]), lines: [outcome.summary])
  }
}

extension Invocation {
  fileprivate func wantsLocation() throws -> Bool? {
    guard has(.location) || has(.noLocation) else { return nil }
    guard has(.location) != has(.noLocation) else { throw UsageError("give either --location or --no-location") }
    return has(.location)
  }

  fileprivate func exportForm() throws -> PhotoExport.Form {
    guard let text = text(.size) else { return has(.jpeg) ? .jpeg(longSide: nil) : .original }
    let sides = PhotoExport.Form.sides
    guard let side = Int(text.trimmed.lowercased().replacing(/\s*px$/, with: "")), sides.contains(side) else {
      throw UsageError("--size is a number of pixels from \(sides.lowerBound) to \(sides.upperBound), not “\(text)”")
    }
    return .jpeg(longSide: side)
  }
}
