import Basics
import Foundation
import Library
import Model

extension Flag {
  static let extras = Flag(name: "--extras", help: "Take only identical copies of a file that stays")
  static let stackKind = Flag(
    name: "--kind", value: "KIND", choices: ["copies", "burst"], help: "List only stacks of this kind")
}

extension Command {
  static let duplicates = Command(
    name: "duplicates", summary: "List copies and bursts, and the space that identical copies take",
    flags: [.extras, .stackKind, .nullTerminated]
  ) { context in
    let kind = context.invocation.text(.stackKind)?.lowercased()
    let all = try await context.library.duplicates()
    let sets = all.filter { kind == nil || $0.kind.rawValue == kind }
    if context.invocation.has(.extras) {
      // An extra is always a copy, so `--kind copies` also lists the extras whose picture is in a burst.
      let extras = (kind == StackKind.burst.rawValue ? sets : all).flatMap(\.extras)
      return Output(json: .array(extras.map { .file($0, [:]) }), bytes: extras.flatMap { context.line(for: $0) })
    }
    if case let count = try await context.library.unexaminedPhotoCount(), count > 0 {
      context.warn(
        "\(count.counted("photo is", "photos are")) not analyzed, so only identical copies count; run “likeness scan”")
    }
    let extras = sets.flatMap(\.extras)
    guard !context.invocation.has(.nullTerminated) else { throw UsageError("--null goes with --extras here") }
    let space = sets.map(\.extraBytes).reduce(0, +).asByteSize
    let amount =
      extras.isEmpty ? "and no extras" : "whose \(extras.count.counted("extra takes", "extras take")) \(space)"
    let total = "\(sets.count.counted("stack")), \(amount)"
    return Output(
      json: .array(sets.map(json(of:))),
      lines: sets.flatMap(lines(of:)) + [sets.isEmpty ? "No copies and no bursts" : total])
  }

  private static func json(of set: DuplicateSet) -> JSON {
    var fields: [String: (any Encodable & Sendable)?] = [
      "kind": set.kind.rawValue, "best": set.paths[0].description, "paths": set.paths.map(\.description),
      "extras": set.extras.map(\.description), "extraBytes": set.extraBytes,
    ]
    if !set.paths.allSatisfy(\.isValidUTF8) {
      fields["pathBytes"] = set.paths.map { Data($0.bytes).base64EncodedString() }
    }
    return .object(fields)
  }

  private static func lines(of set: DuplicateSet) -> [String] {
    let extras = Set(set.extras)
    let title = set.kind.rawValue.sentenceCased + (extras.isEmpty ? "" : ", \(set.extraBytes.asByteSize) extra")
    return [title, "  best   \(set.paths[0])"]
      + set.paths.dropFirst().map { "  \(extras.contains($0) ? "extra" : "     ")  \($0)" } + [""]
  }
}
