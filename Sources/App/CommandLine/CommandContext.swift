import Basics
import Library
import Model
import Platform
import Screen

/// What a running command has to work with.
struct CommandContext: Sendable {
  let invocation: Invocation
  let environment: Environment
  let library: PhotoLibrary
  let progress = ProgressLine()
  private let writesToTerminal = Console.output.isTerminal

  init(_ invocation: Invocation, environment: Environment) throws {
    self.invocation = invocation
    self.environment = environment
    library = PhotoLibrary(options: try invocation.libraryOptions(environment: environment))
  }

  var arguments: [BytePath] { invocation.arguments }
  var words: [String] { arguments.map(\.description) }

  func run(_ command: Command) async throws -> ExitCode {
    let output: Output
    do {
      defer { progress.clear() }
      output = try await LockWait.reporting(to: { $0.map(warn) }) {
        try await offeringBackup {
          if !command.skipsRecovery { try await library.recover() }
          return try await command.run(self)
        }
      }
    } catch {
      await library.close()
      throw error
    }
    await library.close()
    let bytes = invocation.has(.json) ? Array(output.json().text.utf8) : output.bytes()
    guard try await WorkerPool.files.run({ Console.output.write(bytes) }) else {
      throw Problem("cannot write the result")
    }
    return output.exitCode
  }

  private func offeringBackup(_ work: () async throws -> Output) async throws -> Output {
    do {
      return try await work()
    } catch {
      let explained = await library.explain(error)
      guard let damage = explained as? DamagedNames, let day = damage.backup else { throw explained }
      warn(damage.description)
      try await confirm("Restore the backup from \(day)?")
      try await library.restoreBackup()
      warn("the names are restored from the backup")
      return try await work()
    }
  }

  func person(at index: Int) async throws -> PersonID { try await library.resolve(arguments[index].description) }

  /// Returns the arguments as files of the library. Throws if one of them is not in it.
  func listedFiles(after skipped: Int = 0) async throws -> ItemSet {
    var paths: [BytePath] = []
    for path in arguments.dropFirst(skipped) { paths.append(try await library.listedFile(at: path).path) }
    return .files(paths)
  }

  /// Applies a correction, and returns once the backup and the grouping have followed it.
  @discardableResult
  func apply(_ correction: Correction) async throws -> String {
    let done = try await library.apply(correction)
    try await library.backUp()
    try await library.regroup()
    return done
  }

  /// Returns the output line for a path. A pipe gets the name's true bytes, unless they would break the line or control
  /// a terminal further on.
  /// - Parameter note: Text that follows the path on a terminal.
  func line(for path: BytePath, note: @autoclosure () -> String? = nil) -> [UInt8] {
    if invocation.has(.nullTerminated) { return path.bytes + [0] }
    let text = path.description
    if writesToTerminal { return Array((text.printable + (note() ?? "") + "\n").utf8) }
    return (text.printable != text ? Array(text.printable.utf8) : path.bytes) + [UInt8(ascii: "\n")]
  }

  func warn(_ text: String) {
    progress.clear()
    Console.errors.write("likeness: \(text.printable)\n")
  }

  func tell(_ paragraphs: [String]) { tell(lines: paragraphs.flatMap { $0.printable.wrapped(to: 78) }) }

  func tell(lines: [String]) {
    progress.clear()
    Console.errors.write(lines.map { $0.printable + "\n" }.joined())
  }

  /// Asks a question, and throws unless the user says yes or has given `--yes`.
  func confirm(_ question: String, explanation: [String] = []) async throws {
    if invocation.has(.yes) { return }
    tell(explanation)
    guard Console.input.isTerminal else {
      throw Problem("“\(question)” needs an answer, and there is no terminal to ask on; add --yes to say yes")
    }
    Console.errors.write("\(question.printable) [y/N] ")
    let answer = try await WorkerPool.files.run { String(decoding: Console.input.read() ?? [], as: UTF8.self) }
    guard ["y", "yes"].contains(answer.trimmed.lowercased()) else { throw Problem("nothing was done") }
  }

  /// Asks the user to agree to the analysis, unless they already have. A command that stores nothing does not store the
  /// answer either.
  func requireAgreement(remember: Bool = true) async throws {
    guard try await !library.hasAgreed() else { return }
    let paragraphs = Agreement.paragraphs(dataDirectory: library.dataDirectory)
    try await confirm("Analyze faces?", explanation: paragraphs.map(\.text))
    if remember { try await library.agree() }
  }
}
