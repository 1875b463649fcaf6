import Basics
import Foundation
import Platform
import TestSupport
import Testing

/// The real binary in a real terminal.
struct TmuxTests {
  @Test func fromAgreementToWipe() async throws {
    let sandbox = try Sandbox(samples: Sandbox.threePeople)
    let tmux = try Tmux(sandbox)
    try tmux.startBrowser()
    try await tmux.see("May Likeness analyze")
    #expect(try (sandbox.data / "analysis").filesBelow() == [])
    try tmux.press("y")
    try await tmux.see("of 1 person · 2 others")
    try await tmux.see("2 photos")
    try await eventually("a face in true colour") {
      try Set(tmux.screen(withColours: true).matches(of: /48;2;\d+;\d+;\d+/).map(\.output)).count > 100
    }
    try tmux.type("nBarack")
    try tmux.press("Enter", "q")
    try await tmux.see("status=0")
    #expect(try await tmux.isRestored())

    try tmux.startBrowser("")
    try await tmux.see("Barack")
    #expect(try sandbox.likeness("name", "barack", "Président").status == 0)
    try await tmux.see("Président")
    try tmux.run("resize-window", "-x", "30", "-y", "8")
    try await tmux.see("too small")
    try tmux.run("resize-window", "-x", "90", "-y", "30")
    try tmux.press("7", "w", "y")
    try await tmux.see("Wiped the analysis")
    try tmux.press("q")
    try await tmux.see("status=0")
    #expect(
      try sandbox.data.filesBelow().filter { !$0.isWithin(sandbox.data / "backups") } == [sandbox.data / "names.sqlite"]
    )
  }

  @Test(arguments: [SIGTERM, SIGINT, SIGSEGV, SIGILL]) func theTerminalComesBackAfterASignal(number: Int32) async throws
  {
    let sandbox = try Sandbox()
    let tmux = try Tmux(sandbox)
    try tmux.startBrowser("", environment: "SWIFT_BACKTRACE=enable=no")
    try await tmux.see("No folders yet")
    kill(try tmux.browserID, number)
    try await eventually("the shell") { try tmux.run("display", "-p", "#{pane_current_command}") == "bash\n" }
    #expect(try await tmux.isRestored())
  }

  @Test func newFilesAreNoticedAndFoldersComeAndGo() async throws {
    let sandbox = try Sandbox(samples: ["portraits/hopper.jpg"])
    let tmux = try Tmux(sandbox)
    try tmux.startBrowser("photos --yes")
    try await tmux.see("1 other")
    try sandbox.add("portraits/biden.jpg", as: "new/deep/biden.jpg")
    try await tmux.see("2 others")
    try sandbox.add("portraits/collins.jpg", as: "../more/collins.jpg")
    try tmux.type("7Nmore\r")
    try await tmux.see("3 photos")
    try tmux.type("x2\r")
    try await tmux.see("1 photo ")
  }

  @Test func aMissingModelIsAScreenWithARetry() async throws {
    let sandbox = try Sandbox(samples: ["portraits/hopper.jpg"])
    let tmux = try Tmux(sandbox)
    try tmux.startBrowser("photos --yes --models later")
    try await tmux.see("What to do")
    try FileSystem.link(sandbox.home / "later", to: Checkout.models)
    try tmux.press("r")
    try await tmux.see("1 other")
  }

  @Test func anUnusableDataDirectoryIsAScreenWithARetry() async throws {
    let sandbox = try Sandbox(samples: ["portraits/hopper.jpg"])
    try sandbox.data.write("in the way".utf8)
    let tmux = try Tmux(sandbox)
    try tmux.startBrowser()
    try await tmux.see("Cannot create \(sandbox.data)")
    try FileSystem.remove(sandbox.data)
    try tmux.press("r")
    try await tmux.see("May Likeness analyze")
  }
}
