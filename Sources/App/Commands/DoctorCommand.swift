import Basics
import Model
import Platform
import Terminal

extension Command {
  static let doctor = Command(
    name: "doctor", summary: "Check the runtime, models, codecs, terminal and stores", flags: Flag.browser,
    skipsRecovery: true
  ) { context in
    let checks = try await context.library.checks() + WorkerPool.files.run { try terminalChecks(context) }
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

  /// Checks the terminal and the settings. Blocks.
  private static func terminalChecks(_ context: CommandContext) throws -> [Check] {
    let settings = try Settings(context.invocation, environment: context.environment)
    var abilities = settings.abilities(in: context.environment)
    abilities.isUnicode = Terminal.adoptLocale(context.environment)
    let wasAsked = abilities.ask()
    let cell =
      "\(abilities.cell.width)×\(abilities.cell.height) pixels" + (abilities.reportedCell == nil ? ", assumed" : "")
    let answer = abilities.hasAnswered ? "it answered" : wasAsked ? "it did not answer" : "there is none to ask"
    let file = Settings.file(in: context.environment)
    return [
      Check("terminal", abilities.hasAnswered ? .ok : .note, "\(answer); a cell is \(cell)"),
      Check("graphics", .ok, "\(abilities.graphics.value.rawValue): \(abilities.graphics.reason)"),
      Check("colours", .ok, "\(abilities.colours.value.rawValue): \(abilities.colours.reason)"),
      Check("text", .ok, abilities.isUnicode ? "UTF-8" : "ASCII, since the locale is not UTF-8"),
      Check("settings", .ok, FileSystem.exists(file) ? "\(file)" : "the defaults; “likeness config” writes \(file)"),
    ] + settings.warnings.map { Check("settings", .note, $0) }
  }
}
