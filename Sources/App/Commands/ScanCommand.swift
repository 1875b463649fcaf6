import Basics
import Library
import Model
import Platform

extension Flag {
  static let scenes = Flag(name: "--scenes", help: "Turn search by description on (needs a model of 1.5 GB)")
  static let noScenes = Flag(name: "--no-scenes", help: "Turn search by description off")
  static let readText = Flag(name: "--text", help: "Read the words in pictures, and store them (needs Tesseract)")
  static let noText = Flag(name: "--no-text", help: "Stop reading the words in pictures, and erase them")
}

extension Command {
  static let scan = Command(
    name: "scan", arguments: "[FOLDER…]", summary: "Add the folders, then analyze what is new in the library",
    flags: [.scenes, .noScenes, .readText, .noText]
  ) { context in
    for (on, off) in [(Flag.scenes, Flag.noScenes), (.readText, .noText)]
    where context.invocation.has(on) && context.invocation.has(off) {
      throw UsageError("give either \(on.name) or \(off.name)")
    }
    let library = context.library
    let folders = try await library.checkFolders(context.arguments)
    guard try await library.hasFolders() || !folders.isEmpty else {
      throw UsageError("the library has no folder yet; name one: likeness scan FOLDER")
    }
    try await context.requireAgreement()
    try await library.addFolders(folders)
    if context.invocation.has(.scenes) { try await context.turnOnScenes() }
    if context.invocation.has(.noScenes) { try await library.turnOffScenes() }
    if context.invocation.has(.readText) { try await context.turnOnText() }
    if context.invocation.has(.noText) { try await library.turnOffText(report: context.progress.show) }
    let intake = try await library.nextIntake()
    let analyzed = try await library.scan(report: context.progress.show)
    let news = try await library.read(NewsRequest(since: intake))
    let (areScenesOn, isTextOn) = try await (library.areScenesOn(), library.isTextOn())
    let summary = try await library.summary()
    for folder in try await library.offlineFolders() { context.warn("\(folder) is offline; what it holds is kept") }
    for file in summary.failed { context.warn("cannot read \(file.path): \(file.reason)") }

    let imports = try await library.takeArrivals() ?? ArrivalReport()
    let undated = imports.undatedNote.map {
      "\($0); “likeness find is:undated” lists them, and “likeness date” sets a date."
    }
    let notes = [
      summary.offline > 0 ? "\(summary.offline.grouped) offline" : nil,
      summary.failed.isEmpty ? nil : "\(summary.failed.count.grouped) failed",
    ]
    return Output(
      json: .object([
        "photos": summary.photos, "videos": summary.videos, "analyzed": analyzed, "faces": summary.faces,
        "people": summary.people, "strangers": summary.strangers, "offline": summary.offline,
        "scenes": areScenesOn, "text": isTextOn, "imports": imports.arrivals.map(JSON.arrival), "new": JSON.news(news),
        "failed": summary.failed.map(JSON.failure),
      ]),
      lines: imports.sentences + [undated].compactMap { $0 } + news.sentences + [
        "\(summary.photos.counted("photo")) and \(summary.videos.counted("video")), with \(summary.faces.counted("face")) of "
          + "\(summary.headcount); "
          + (["\(analyzed.grouped) analyzed now"] + notes.compactMap { $0 }).joined(separator: ", ")
      ])
  }
}

extension News {
  /// The lines about what is new, each with the command that lists it. A library's first intake has none, since the
  /// summary says what it holds.
  fileprivate var sentences: [String] {
    let commands: [Topic: String] = [
      .items: " See “likeness find is:new”.", .newcomers: " See “likeness people”.",
      .checks: " See Review in the browser.", .highlights: " See “likeness find is:new is:video”.",
    ]
    return lines.filter { $0.topic != .memories && since > 1 }.map { $0.sentence + "." + (commands[$0.topic] ?? "") }
  }
}

extension CommandContext {
  /// Turns on the reading of words. It always says first what will be stored, and asks if there is someone to ask.
  fileprivate func turnOnText() async throws {
    let languages = try await library.textLanguages()
    if try await !library.isTextOn() {
      tell(TextNotice.beforeTurningOn + ["The languages are \(languages.listed)."])
      if Console.input.isTerminal { try await confirm("Read and store the words in your pictures?") }
    }
    try await library.turnOnText(report: progress.show)
  }

  /// Turns on search by description. The cost is stated even with `--yes`, but only a download needs an answer.
  fileprivate func turnOnScenes() async throws {
    var offer = try await library.sceneOffer()
    // If the model is missing from a folder that the user chose, the error that follows says all that is needed.
    let isWorthTelling = offer.missingBytes == 0 ? try await !library.areScenesOn() : offer.mayDownload
    if isWorthTelling {
      try await library.listFolders(report: progress.show)
      offer = try await library.sceneOffer()
      tell(offer.paragraphs(folderName: offer.folder.description))
    }
    if offer.needsDownload { try await confirm("Download the model?") }
    try await library.turnOnScenes(report: progress.show)
  }
}
