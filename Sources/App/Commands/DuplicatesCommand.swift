import Basics
import Foundation
import Library
import Model

extension Flag {
  static let extras = Flag(name: "--extras", help: "List only the paths of all but the best of each stack")
  static let stackKind = Flag(
    name: "--kind", value: "KIND", choices: ["copies", "burst"], help: "Only stacks of this kind")
}

extension Command {
  static let duplicates = Command(
    name: "duplicates", summary: "List copies and bursts, and the space that the extras take",
    flags: [.extras, .stackKind, .nullTerminated]
  ) { context in
    let kind = context.invocation.text(.stackKind)?.lowercased()
    let sets = try await context.library.duplicates().filter { kind == nil || $0.kind.rawValue == kind }
    if case let count = try await context.library.unexaminedPhotoCount(), count > 0 {
      context.warn(
        "\(count.counted("photo is", "photos are")) not analyzed, so only identical copies count; run “likeness scan”")
    }
    let extras = sets.flatMap { $0.paths.dropFirst() }
    if context.invocation.has(.extras) {
      return Output(json: .array(extras.map { .file($0, [:]) }), bytes: extras.flatMap { context.line(for: $0) })
    }
    guard !context.invocation.has(.nullTerminated) else { throw UsageError("--null goes with --extras here") }
    let space = sets.map(\.extraBytes).reduce(0, +).asByteSize
    let total = "\(sets.count.counted("stack")), whose \(extras.count.counted("extra takes", "extras take")) \(space)"
    return Output(
      json: .array(sets.map(json(of:))),
      lines: sets.flatMap(lines(of:)) + [sets.isEmpty ? "No copies and no bursts" : total])
  }

  private static func json(of set: DuplicateSet) -> JSON {
    var fields: [String: (any Encodable & Sendable)?] = [
      "kind": set.kind.rawValue, "best": set.paths[0].description, "paths": set.paths.map(\.description),
      "extraBytes": set.extraBytes,
    ]
    if !set.paths.allSatisfy(\.isValidUTF8) {
      fields["pathBytes"] = set.paths.map { Data($0.bytes).base64EncodedString() }
    }
    return .object(fields)
  }

  private static func lines(of set: DuplicateSet) -> [String] {
    ["\(set.kind.rawValue.sentenceCased), \(set.extraBytes.asByteSize) extra", "  best  \(set.paths[0])"]
      + set.paths.dropFirst().map { "        \($0)" } + [""]
  }
}
