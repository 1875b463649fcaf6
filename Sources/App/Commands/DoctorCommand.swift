import Library
import Platform
import Terminal

extension Command {
  static let doctor = Command(
    name: "doctor", summary: "Check the runtime, models, codecs, terminal and stores", flags: Flag.browser,
    skipsRecovery: true
  ) { context in
    let checks = await context.library.checks() + terminalChecks(context)
    var output = Output(
      json: .object([
        "done": "checked", "version": Likeness.version, "ok": checks.allSatisfy { [.ok, .note].contains($0.verdict) },
        "checks": checks.map { JSON.object(["name": $0.name, "status": $0.verdict.rawValue, "detail": $0.detail]) },
      ]),
      lines: ["likeness \(Likeness.version)"] + Output.table(checks.map { [$0.name, $0.verdict.rawValue, $0.detail] }))
    let verdicts = checks.map(\.verdict)
    output.exitCode = verdicts.contains(.failed) ? .failed : verdicts.contains(.unavailable) ? .unavailable : .done
    return output
  }

  private static func terminalChecks(_ context: CommandContext) -> [Check] {
    let abilities = Abilities(environment: context.environment, colours: context.invocation.colourDepth)
    return [
      Check("colours", .ok, "\(abilities.colours.value.rawValue): \(abilities.colours.reason)"),
      Check("text", .ok, Terminal.adoptLocale(context.environment) ? "UTF-8" : "ASCII, since the locale is not UTF-8"),
    ]
  }
}

extension Invocation {
  var colourDepth: ColourDepth? { text(.colours).flatMap { ColourDepth(rawValue: $0.lowercased()) } }
}
