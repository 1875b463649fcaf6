import Basics
import Foundation
import Platform
import TestSupport
import Testing

/// The real binary behind a real sshd.
struct SSHTests {
  static let browser = "echo $$ >pid; exec \(Checkout.binary)"

  /// Those that were started there, other than sshd's own.
  func processes(in sandbox: Sandbox) throws -> [String] {
    let search = "grep -lsaF LIKENESS_DATA_DIR=\(sandbox.data) /proc/[0-9]*/environ || true"
    return try Program.tool("sh -c", [search]).output.split(separator: "\n").map(String.init)
  }

  func drop(_ terminal: RawTerminal) throws {
    terminal.program.signal(SIGKILL)
    _ = try terminal.program.wait()
  }

  /// Returns the line that runs the browser in tmux. The server ends with the browser.
  func inTmux(_ sandbox: Sandbox) throws -> String {
    try (sandbox.home / ".tmux.conf").write("set -g allow-passthrough on\nset -g focus-events on\n".utf8)
    return "exec tmux -u -S tmux new-session -A -s photos '\(Self.browser)'"
  }

  @Test func aDroppedConnectionKeepsTheNameAndLeavesNoProcess() async throws {
    let sandbox = try await Sandbox.family()
    let server = try await SSHServer(sandbox)
    let terminal = try RawTerminal(sandbox, command: server.command(Self.browser))
    try await terminal.see("\u{1B}[c")
    terminal.send(RawTerminal.kittyAnswers)
    try await terminal.see("\u{1B}_Ga=p")
    terminal.send("nZoë\r")
    try await terminal.see("Named")
    #expect(try processes(in: sandbox).count == 2, "ssh and the browser")
    try drop(terminal)
    try await eventually("the browser to end") { try processes(in: sandbox).isEmpty }
    #expect(try sandbox.likeness("faces", "Zoë").status == 0)
    #expect(try sandbox.likeness("doctor").status == 0)
  }

  @Test(arguments: ["photos --yes", "scan photos --yes"])
  func aScanThatLosesItsConnectionGoesOnNextTime(arguments: String) async throws {
    let sandbox = try Sandbox(samples: Sandbox.threePeople + ["videos/visit.mp4"])
    let server = try await SSHServer(sandbox)
    let terminal = try RawTerminal(sandbox, command: server.command("\(Self.browser) \(arguments)"))
    try await eventually("the first faces") {
      terminal.receive(waiting: 1)
      return FileSystem.exists(sandbox.data / "analysis/faces.sqlite")
    }
    try drop(terminal)
    try await eventually("the scan to end") { try processes(in: sandbox).isEmpty }
    #expect(try sandbox.likeness("scan", "--json").json(as: ScanJSON.self).faces == 5)
    #expect(try sandbox.likeness("doctor").status == 0)
  }

  /// A connection that has lost its network lingers at the server, as a stopped client's does.
  @Test(arguments: [SIGKILL, SIGSTOP])
  func inTmuxTheBrowserOutlastsTheConnectionAndSendsItsPicturesAgain(signal: Int32) async throws {
    let sandbox = try await Sandbox.family()
    let server = try await SSHServer(sandbox)
    let command = server.command(try inTmux(sandbox))
    let first = try RawTerminal(sandbox, command: command)
    defer { _ = try? Program.tool("tmux -S", sandbox.home / "tmux", "kill-server") }
    // tmux asks for the terminal's name for itself, and the browser asks through it.
    var answered: Int = 0
    try await eventually("a picture after \(answered) answers") {
      for _ in answered..<first.count(of: "\u{1B}[>q") {
        first.send("\u{1B}P>|kitty(0.35.2)\u{1B}\\")
        answered += 1
      }
      return first.count(of: "\u{1B}_Ga=T,U=1") > 0
    }
    first.send("nZo")
    try await eventually("the letters to reach the browser") {
      first.receive(waiting: 0)
      return try Program.tool("tmux -S", sandbox.home / "tmux", "capture-pane -p").output.contains("Name: Zo")
    }
    first.program.signal(signal)

    let second = try RawTerminal(sandbox, command: command)
    try await second.see("Zo")
    second.send("e\r")
    try await second.see("Named")
    try await eventually("the pictures, after a key") {
      // The keys are spaced out, since the browser does not look for a new client while a key is held.
      try await Task.sleep(for: .milliseconds(400))
      second.send("h")
      return second.count(of: "\u{1B}_Ga=T,U=1") > 0
    }
    try drop(first)
    second.send("q")
    try await eventually("tmux and the browser to end") {
      second.receive(waiting: 1)
      return try processes(in: sandbox).isEmpty
    }
    #expect(try sandbox.likeness("faces", "Zoe").status == 0)
  }

  @Test func inTmuxAVideoDropsItsFramesWhileTheConnectionStalls() async throws {
    let sandbox = try Sandbox(samples: ["videos/visit.mp4"])
    _ = try await sandbox.scannedLibrary()
    let server = try await SSHServer(sandbox)
    let terminal = try RawTerminal(sandbox, command: server.command(try inTmux(sandbox)), columns: 160, rows: 50)
    try await terminal.see("Albums")
    terminal.send("3")
    try await terminal.see("visit.mp4")
    terminal.send("\r")
    try await terminal.see("0:00")
    terminal.program.signal(SIGSTOP)
    defer { terminal.program.signal(SIGKILL) }
    let tmux = ["tmux", "-S", "\(sandbox.home)/tmux"]
    defer { _ = try? Program.tool(tmux, "kill-server") }
    try Program.tool(tmux, "send-keys Space")
    func clock() throws -> String? {
      try Program.tool(tmux, "capture-pane -p").output.firstMatch(of: /0:\d\d/).map { String($0.0) }
    }
    func written() throws -> Int {
      let counts = try Program.tool("cat", "/proc/\((sandbox.home / "pid").text().trimmed)/io").output
      return try #require(counts.firstMatch(of: /wchar: (\d+)/).flatMap { Int($0.1) })
    }
    try await eventually("two seconds of the video without a picture") {
      let before = try written()
      var times: Set<String?> = []
      try await eventually("the video to play on") {
        times.insert(try clock())
        return times.count > 3
      }
      return try written() - before < 30_000
    }
  }
}
