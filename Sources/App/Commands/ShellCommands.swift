import Basics

extension Command {
  static let completions = Command(
    name: "completions", arguments: "SHELL", summary: "Print the completions for bash, zsh or fish", skipsRecovery: true
  ) { context in
    guard let script = Completions.script(for: context.words[0]) else {
      throw UsageError(Problem(unknown: "shell", context.words[0], among: Completions.shells).description)
    }
    return Output(json: .object(["done": script]), bytes: Array(script.utf8))
  }

  static let manual = Command(name: "manual", summary: "Print the man page", skipsRecovery: true) { _ in
    Output(json: .object(["done": Manual.roff]), bytes: Array(Manual.roff.utf8))
  }
}
