import Basics
import Browser
import Platform
import TestSupport
import Testing

struct ShellTests {
  @Test(arguments: [
    ("bash --norc", "source completions"),
    ("zsh -f", "mv completions _likeness; fpath+=(~); autoload compinit; compinit -u"),
    ("fish --no-config", "source completions"),
  ])
  func eachShellCompletesCommandsFlagsAndValues(shell: String, loading: String) async throws {
    let sandbox = try Sandbox()
    try (sandbox.home / "completions").write(sandbox.likeness("completions", shell.prefix { $0 != " " }).bytes)
    let tmux = try Tmux(sandbox, columns: 200)
    try tmux.command("PATH=\(Checkout.binary.parent):$PATH exec \(shell)")
    try tmux.command(loading + "; echo ready-''now")
    try await tmux.see("ready-now")
    for (typed, whole) in [
      ("highl", "highlights"), ("wipe --ev", "wipe --everything"), ("names im", "names import"),
      ("--graphics si", "--graphics sixel"), ("--theme gru", "--theme gruvbox"), ("completions zs", "completions zsh"),
    ] {
      try tmux.type("likeness \(typed)\t")
      try await tmux.see("likeness " + whole)
      try tmux.press("C-u")
    }
  }

  @Test func theManPageIsSoundAndHasEveryCommand() throws {
    let sandbox = try Sandbox()
    try (sandbox.home / "page").write(sandbox.likeness("manual").bytes)
    let page = try Program.tool("groff -man -ww -Tascii -P-cbou", sandbox.home / "page")
    #expect(
      page.errors == ""
        && ["names write-xmp", "--everything", "ctrl-r", "place:italy", "LIKENESS_OPENVINO"].hasOnly(
          page.output.contains)
    )
  }

  @Test(arguments: [("album", "album rename"), ("names", "names import"), ("find", "place:italy")])
  func aCommandsHelpLeadsOn(command: String, text: String) throws {
    let help = try Sandbox().likeness(command, "--help").output
    #expect(help.contains(text) && !help.contains("highlights"))
  }

  @Test func thePageOfKeysIsTheTableOfKeys() throws {
    let tables = KeyScope.allCases.map { scope in
      let own = Keymap.standard.bindings.filter { $0.scope == scope }
      let rows = own.map(\.help).unique.map { help in
        let alike = own.filter { $0.help == help }
        let keys = alike.map { $0.keys.map { "`\($0.name)`" }.joined(separator: " ") }.joined(separator: ", ")
        return "| \(keys) | \(help) | \(alike.map(\.action.rawValue).joined(separator: ", ")) |\n"
      }
      return "\n## \(scope.title)\n\n| Keys | What they do | In `[keys.\(scope.rawValue)]` |\n|---|---|---|\n"
        + rows.joined()
    }
    let head = "# Keys\n\n`?` lists the keys of the current screen. [Settings](reference/settings.md) change them.\n"
    try expectSnapshot(head + tables.joined(), at: Checkout.root / "docs/keys.md")
  }
}
