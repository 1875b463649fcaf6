import Basics
import Library
import Platform

/// The parsed command line. If it has no command, the browser opens.
struct Invocation: Sendable {
  private(set) var command: Command?
  private(set) var arguments: [BytePath] = []
  private var values: [String: BytePath] = [:]

  init(_ words: [BytePath]) throws {
    var rest = words[...]
    /// How many arguments came before "--". Only those can be a command.
    var commandWords = Int.max
    while let word = rest.popFirst() {
      if word == BytePath("--") {
        commandWords = arguments.count
        arguments += rest
        break
      } else if word.bytes.first == UInt8(ascii: "-") && word.bytes.count > 1 {
        try readFlag(word, rest: &rest, among: Flag.all)
      } else {
        arguments.append(word)
      }
    }
    try findCommand(in: arguments.prefix(min(commandWords, 2)).map(\.description))
    guard !has(.help), !has(.version) else { return }
    try check()
  }

  private mutating func readFlag(_ word: BytePath, rest: inout ArraySlice<BytePath>, among flags: [Flag]) throws {
    let parts = word.bytes.split(separator: UInt8(ascii: "="), maxSplits: 1, omittingEmptySubsequences: false).map(
      BytePath.init)
    let name = parts[0].description
    guard let flag = flags.first(where: { $0.name == name || $0.short == name }) else {
      throw UsageError(Problem(unknown: "option", name, among: flags.map(\.name)).description)
    }
    guard let wanted = flag.value else {
      guard parts.count == 1 else { throw UsageError("\(flag.name) takes no value") }
      values[flag.name] = word
      return
    }
    let isFlagNext = parts.count == 1 && flags.contains { $0.name == rest.first?.description }
    guard !isFlagNext, let value = parts[safe: 1] ?? rest.popFirst(), !value.bytes.isEmpty else {
      throw UsageError("\(flag.name) needs a value: \(flag.name) \(wanted)")
    }
    guard flag.choices.isEmpty || flag.choices.contains(value.description.lowercased()) else {
      throw UsageError("\(flag.name) is one of \(flag.choices.joined(separator: ", ")), not “\(value)”")
    }
    values[flag.name] = value
  }

  private mutating func findCommand(in words: [String]) throws {
    guard let first = words.first else { return }
    command =
      [words.joined(separator: " "), first].lazy.compactMap { name in Command.all.first { $0.name == name } }.first
    if let command {
      arguments.removeFirst(command.name.split(separator: " ").count)
      return
    }
    let family = Command.all.map(\.name).filter { $0.hasPrefix(first + " ") }
    if FileSystem.exists(arguments[0]) || first.contains("/") { return }
    if first == "help" {
      values[Flag.help.name] = arguments.removeFirst()
      try findCommand(in: arguments.prefix(2).map(\.description))
      return
    }
    guard !has(.help) else { return }
    guard family.isEmpty else {
      throw UsageError("“\(first)” is the start of these commands: \(family.joined(separator: ", "))")
    }
    throw UsageError(Problem(unknown: "command or folder", first, among: Command.all.map(\.name)).description)
  }

  private func check() throws {
    let allowed = Flag.common + (command.map { $0.flags + $0.requiredFlags } ?? Flag.browser)
    if let stray = values.keys.sorted().first(where: { name in !allowed.contains { $0.name == name } }) {
      throw UsageError("\(stray) does not go with \(command.map { "“\($0.name)”" } ?? "the browser")")
    }
    guard let command else { return }
    guard command.argumentCount.contains(arguments.count), command.requiredFlags.allSatisfy(has) else {
      let what =
        arguments.count > command.argumentCount.upperBound
        ? "too many arguments" : "an argument or an option is missing"
      throw UsageError("\(what); the form is: likeness \(command.usage)")
    }
  }

  func has(_ flag: Flag) -> Bool { values[flag.name] != nil }
  func path(_ flag: Flag) -> BytePath? { values[flag.name] }
  func text(_ flag: Flag) -> String? { values[flag.name]?.description }

  func libraryOptions(environment: Environment) throws -> PhotoLibrary.Options {
    var options = PhotoLibrary.Options(environment: environment)
    options.dataDirectory = path(.dataDirectory)
    options.models = path(.models)
    options.compiledModels = environment.cacheHome / "likeness"
    try options.readSceneModel()
    options.decodeCommand = [Environment.executable, BytePath(Command.decode.name), BytePath(Flag.progress.name)]
    if let text = text(.jobs) {
      guard let jobs = Int(text), (1...1024).contains(jobs) else {
        throw UsageError("--jobs is a number from 1 to 1024, not “\(text)”")
      }
      options.jobs = jobs
    }
    return options
  }
}
