import Basics
import Library
import Model
import Platform

extension Flag {
  static let from = Flag(name: "--from", value: "S", help: "Where the clip starts, in seconds or as M:SS")
  static let to = Flag(name: "--to", value: "S", help: "Where the clip ends")
  static let output = Flag(name: "--output", short: "-o", value: "FILE", help: "The file to write")
  static let at = Flag(name: "--at", value: "S", help: "The time of the frame, in seconds or as M:SS")
  static let of = Flag(name: "--of", value: "QUERY", help: "Take the best photos and highlights of this search")
  static let growingUp = Flag(name: "--growing-up", value: "PERSON", help: "Show this person's face through the years")
  static let title = Flag(name: "--title", value: "TEXT", help: "Begin with this title")
  static let music = Flag(name: "--music", value: "FILE", help: "Play this music, and lower it under voices")
  static let person = Flag(name: "--person", value: "PERSON", help: "Take only the parts that show this person")
  static let length = Flag(name: "--length", value: "S", help: "The length of the reel (default: 30 seconds)")
  static let kept = Flag(
    name: "--kept", help: "Take only kept highlights and favourite photos (all, unless --length is given)")
}

extension Command {
  static let highlights = Command(
    name: "highlights", arguments: "VIDEO", summary: "List a video's highlights, with a curve of how eventful it is"
  ) { context in
    let usesFaces = try await context.library.hasAgreed() || context.invocation.has(.yes)
    let video = try await context.library.video(
      at: FileSystem.resolve(context.arguments[0]), usingFaces: usesFaces, report: context.progress.show)
    func times(_ span: Range<Double>) -> [String: (any Encodable & Sendable)?] {
      ["start": span.lowerBound.rounded(places: 4), "end": span.upperBound.rounded(places: 4)]
    }
    let json = JSON.object([
      "duration": video.duration.rounded(places: 4), "keyFrame": video.keyFrame?.rounded(places: 4),
      "levels": video.levels.map { JSON.object(times($0.span).merging(["level": $0.value.rounded(places: 3)]) { $1 }) },
      "highlights": video.highlights.map { highlight in
        let fields: [String: (any Encodable & Sendable)?] = [
          "score": highlight.score.rounded(places: 3), "reasons": highlight.reasons.map(\.words),
          "kinds": highlight.reasons.map(\.kind), "kept": highlight.isKept,
        ]
        return JSON.object(times(highlight.span).merging(fields) { $1 })
      },
    ])
    return Output(json: json, lines: report(on: video))
  }

  private static func report(on video: VideoDetails) -> [String] {
    let width = min((Console.output.windowSize?.columns ?? 80) - 1, 100)
    let bars = Array("▁▂▃▄▅▆▇█")
    let signs = (0..<width).map { column in
      let time = (Double(column) + 0.5) / Double(width) * video.duration
      return video.highlights.first { $0.span.contains(time) }?.sign ?? " "
    }
    let table = Output.table(
      header: ["RANK", "FROM", "TO", "SCORE", "WHY"],
      video.highlights.enumerated().map {
        [
          "\($0 + 1)", $1.span.lowerBound.asPreciseClock, $1.span.upperBound.asPreciseClock,
          "\($1.score.rounded(places: 1))", $1.story,
        ]
      })
    return [
      "\(video.duration.asPreciseClock) long, key frame at \((video.keyFrame ?? 0).asPreciseClock)",
      String(video.curve(count: width).map { bars[Int($0 / 9 * 8).clamped(to: 0...7)] }), signs.joined(),
    ] + (table.isEmpty ? [video.whyNoHighlights + "."] : table)
  }

  static let clip = Command(
    name: "clip", arguments: "VIDEO", summary: "Export a part of a video", requiredFlags: [.from, .to, .output]
  ) { context in
    guard let from = try context.seconds(.from), let to = try context.seconds(.to), from < to else {
      throw UsageError("--to must be later than --from")
    }
    return try await context.export(.clip(FileSystem.resolve(context.arguments[0]), from..<to))
  }

  static let still = Command(
    name: "still", arguments: "VIDEO", summary: "Save one frame of a video as a JPEG", requiredFlags: [.at, .output]
  ) { context in
    try await context.export(.still(FileSystem.resolve(context.arguments[0]), at: context.seconds(.at) ?? 0))
  }

  static let reel = Command(
    name: "reel", arguments: "[VIDEO…]",
    summary: "Make a film of the best highlights, or of a search's photos and videos",
    flags: [.of, .growingUp, .person, .kept, .length, .title, .music], requiredFlags: [.output]
  ) { context in
    let title = try context.invocation.text(.title).flatMap(Film.title(typed:))
    let music = context.invocation.path(.music).map(FileSystem.resolve)
    return try await context.export(.film(Film(.toChoose(context.reel()), title: title, music: music)))
  }
}

extension CommandContext {
  fileprivate func seconds(_ flag: Flag) throws -> Double? {
    guard let text = invocation.text(flag) else { return nil }
    guard let seconds = Double(clock: text) else {
      throw UsageError("\(flag.name) is a time such as 41.5 or 1:05, not “\(text)”")
    }
    return seconds
  }

  fileprivate func reel() async throws -> Reel {
    guard [!arguments.isEmpty, invocation.has(.of), invocation.has(.growingUp)].count(where: { $0 }) <= 1 else {
      throw UsageError("give only one of videos, --of and --growing-up")
    }
    let length = try seconds(.length)
    if let length, length < 1 { throw UsageError("--length must be at least 1 second") }
    if let text = invocation.text(.growingUp) {
      guard !invocation.has(.kept), !invocation.has(.person) else {
        throw UsageError("--growing-up does not go with --kept or --person")
      }
      return Reel(of: .growingUp(try await library.resolve(text)), length: length)
    }
    var person: PersonID?
    if let text = invocation.text(.person) { person = try await library.resolve(text) }
    var source = Reel.Source.videos(arguments.map(FileSystem.resolve))
    if let text = invocation.text(.of) {
      var listing = Listing(matching: try await query(in: [text]).parsed)
      if let query = listing.query { try await warn(about: query, isEmpty: false, isForExport: true) }
      if let person { listing.query = .all([listing.query, .person([person])].compactMap { $0 }) }
      source = .listing(listing)
    }
    var reel = Reel(of: source, length: length ?? (invocation.has(.kept) ? nil : Reel.usualLength))
    reel.isKeptOnly = invocation.has(.kept)
    reel.person = person ?? reel.person
    return reel
  }

  fileprivate func export(_ content: Export.Content) async throws -> Output {
    try await overwritingIfAgreed { replaces in
      var export = Export(content, to: invocation.path(.output) ?? BytePath(""))
      export.replaces = replaces
      return .done(try await library.export(export, report: progress.show))
    }
  }

  /// Runs `write` without replacing. If its file exists and the user agrees to replace it, it runs `write` again with
  /// true.
  func overwritingIfAgreed(_ write: (_ replaces: Bool) async throws -> Output) async throws -> Output {
    do {
      return try await write(false)
    } catch let existing as TargetExists {
      try await confirm("Overwrite \(existing.path)?")
      return try await write(true)
    }
  }
}
