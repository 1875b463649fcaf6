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
    let bindings = Keymap.standard.bindings
    func spelled(_ binding: Binding) -> String {
      binding.keys.isEmpty ? "`:\(binding.label)`" : binding.keys.map { "`\($0.name)`" }.joined(separator: " ")
    }
    let tables = KeyScope.allCases.map { scope in
      "\n## \(scope.title)\n\n| Keys | What they do | In `[keys.\(scope.rawValue)]` |\n|---|---|---|\n"
        + bindings.filter { $0.scope == scope }.map { "| \(spelled($0)) | \($0.help) | \($0.action.rawValue) |\n" }
        .joined()
    }
    let head = """
      # Keys

      `?` lists the keys of the current screen. `:` opens the palette, which finds any action by a few letters, shows its
      key and runs it. A rare action has no key, and is written here as you would type it there, such as `:theme`.

      A key means one thing on every screen: `n` names, `N` adds, `x` takes out, `e` exports and `E` makes a film. Space
      selects a tile, and plays or pauses what runs by itself. [Settings](reference/settings.md#keys) change the keys.

      """
    try expectSnapshot(head + tables.joined(), at: Checkout.root / "docs/keys.md")
  }
}
