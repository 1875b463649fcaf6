import Basics
import Browser

/// Generates the shells' completion scripts from the list of commands.
enum Completions {
  static let shells = ["bash", "zsh", "fish"]

  static func script(for shell: String) -> String? { ["bash": bash, "zsh": zsh, "fish": fish][shell] }

  /// The commands, grouped by their first word.
  private static var families: [(word: String, members: [Command])] {
    func first(_ command: Command) -> String { String(command.name.prefix { $0 != " " }) }
    return Command.all.map(first).unique.map { word in (word, Command.all.filter { first($0) == word }) }
  }

  private static func secondWords(_ members: [Command]) -> String {
    guard members[0].name != Command.completions.name else { return shells.joined(separator: " ") }
    return members.compactMap { $0.name.split(separator: " ").dropFirst().first }.joined(separator: " ")
  }

  private static func ownFlags(_ members: [Command]) -> [Flag] {
    members.flatMap { $0.requiredFlags + $0.flags }.unique
  }

  private static func values(of flag: Flag) -> String {
    (flag == .theme ? Theme.builtIn.map(\.name) : flag.choices).joined(separator: " ")
  }

  private static func names(_ flags: [Flag]) -> String { flags.map(\.name).joined(separator: " ") }

  private static func quoted(_ text: String) -> String { "'" + text.replacing("'", with: "'\\''") + "'" }

  private static var bash: String {
    let choices = Flag.all.filter { !values(of: $0).isEmpty }.map { "    \($0.name)) words='\(values(of: $0))' ;;\n" }
      .unique
    let cases = families.map { "      \($0)) flags='\(names(ownFlags($1)))' words='\(secondWords($1))'; break ;;\n" }
    return """
      _likeness() {
        local typed=${COMP_WORDS[COMP_CWORD]} word flags='\(names(Flag.browser))'
        local words='\(families.map(\.word).joined(separator: " "))'
        for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
          case $word in
      \(cases.joined())    esac
        done
        [[ $typed == -* ]] && words="$flags \(names(Flag.common))"
        case ${COMP_WORDS[COMP_CWORD-1]} in
      \(choices.joined())    \(Flag.all.filter { $0.value != nil }.map(\.name).unique.joined(separator: "|"))) words= ;;
        esac
        mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")
      }
      complete -o default -F _likeness likeness

      """
  }

  private static var zsh: String {
    func specifications(_ flags: [Flag]) -> String {
      flags.map { flag in
        let action = values(of: flag).isEmpty ? "_files" : "(\(values(of: flag)))"
        return quoted("\(flag.name)[\(flag.help)]" + (flag.value.map { ":\($0):\(action)" } ?? ""))
      }.joined(separator: " ")
    }
    let cases = families.map { word, members in
      let second = secondWords(members).isEmpty ? "" : " '2:action:(\(secondWords(members)))'"
      return "  '\(word) ') own=(\(specifications(ownFlags(members)))\(second) '1: :') ;;\n"
    }
    return """
      #compdef likeness
      local -a own names=(\(families.map { quoted("\($0):\($1[0].summary)") }.joined(separator: " ")))
      case $words[2]${words[3]+ } in
      \(cases.joined())  *) own=(\(specifications(Flag.browser)) '1: :{_describe command names; _files -/}') ;;
      esac
      _arguments \(specifications(Flag.common)) $own '*:file:_files'

      """
  }

  private static var fish: String {
    func lines(_ flags: [Flag], when condition: String? = nil) -> [String] {
      flags.map { flag in
        let value =
          flag.value == nil ? "" : values(of: flag).isEmpty ? " -r" : " -x -a '\(values(of: flag))'"
        return (condition.map { "-n '\($0)' " } ?? "") + "-l \(flag.name.dropFirst(2))\(value) -d \(quoted(flag.help))"
      }
    }
    let commands = families.flatMap { word, members in
      let condition = "__fish_seen_subcommand_from \(word)"
      return ["-n __fish_use_subcommand -a \(word) -d \(quoted(members[0].summary))"]
        + lines(ownFlags(members), when: condition)
        + (secondWords(members).isEmpty ? [] : ["-n '\(condition)' -a '\(secondWords(members))'"])
    }
    return (lines(Flag.common) + lines(Flag.browser, when: "__fish_use_subcommand") + commands).map {
      "complete -c likeness \($0)\n"
    }.joined()
  }
}
