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
      ("--graphics si", "--graphics sixel"),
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
    #expect(page.errors == "" && ["names write-xmp", "--everything", "ctrl-r"].hasOnly(page.output.contains))
  }

  @Test func thePageOfKeysIsTheTableOfKeys() throws {
    let tables = KeyScope.allCases.map { scope in
      let rows = Keymap.standard.bindings.filter { $0.scope == scope }.map {
        "| \($0.keys.map { "`\($0.name)`" }.joined(separator: " ")) | \($0.help) | \($0.action.rawValue) |\n"
      }
      return "\n## \(scope.title)\n\n| Keys | What they do | In `[keys.\(scope.rawValue)]` |\n|---|---|---|\n"
        + rows.joined()
    }
    let head = "# Keys\n\n`?` lists the keys of the current screen. [Settings](terminal.md#settings) change them.\n"
    try expectSnapshot(head + tables.joined(), at: Checkout.root / "docs/keys.md")
  }
}
