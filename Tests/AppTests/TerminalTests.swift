import Basics
import Foundation
import Media
import Platform
import Screen
import Terminal
import TestSupport
import Testing

struct TerminalTests {
  @Test(arguments: [
    ("xterm", "16"), ("xterm-256color", "256"), ("xterm-256color", "truecolor"), ("tmux-256color", "truecolor"),
    ("linux", "16"),
  ])
  func coloursAreRightAndMemoryIsFlat(term: String, depth: String) async throws {
    let sandbox = try Sandbox()
    var random = SeededRandom(seed: 1)
    for index in 0..<48 {
      // Values from 1 to 7 are the ones that a direct-colour terminfo takes for the ANSI colours.
      let pixels = (0..<48 * 36 * 3).map { _ in UInt8.random(in: index == 47 ? 2...5 : 0...255, using: &random) }
      try (sandbox.photos / "2020-01-01 10.00.\(index.twoDigits).jpg").write(
        Bitmap(width: 48, height: 36, pixels: pixels).jpeg())
    }
    let terminal = try RawTerminal(sandbox, ["\(sandbox.photos)"], term: term)
    try await terminal.see("May Likeness")
    if depth == "truecolor" { terminal.send("\u{1B}P1+r524742\u{1B}\\") }
    terminal.send("n2")
    try await terminal.see("January 2020")
    try await terminal.waitForRest()
    terminal.forget()
    terminal.send("\r")
    try await terminal.waitForRest()
    let dark = terminal.output.matches(of: /\u{1B}7(.*?)\u{1B}8/).map(\.1).joined()
    // The foreground of a blank does not show.
    let visible = dark.replacing(/(38;5;1|31)(;[\d;]+m )/) { $0.2.dropFirst() }
    let colours = Set(visible.matches(of: /\u{1B}\[([\d;]+)m/).map { String($0.1) }).subtracting(["0"])
    let isBlack: Regex<Substring> =
      switch depth {
      case "truecolor": /(?:;?[34]8;2;\d;\d;\d|;?7)+/
      case "256": /(?:;?[34]8;5;(?:16|232)|;?7)+/
      default: /(?:;?(?:[349]0|1|7))+/
      }
    #expect(colours.hasOnly { $0.wholeMatch(of: isBlack) != nil }, "\(colours)")

    var peaks: [Int] = []
    for key in ["l", "h", "l"] {
      for _ in 0..<47 {
        terminal.send(key)
        try await terminal.waitForRest()
      }
      #expect((terminal.count(of: "8;2;") > 0) == (depth == "truecolor"))
      terminal.forget()
      peaks.append(try terminal.program.figure("VmRSS", in: "status"))
    }
    #expect(peaks[2] - peaks[1] < 20_000, "\(peaks) kB")
  }

  @Test func kittyPicturesAreSentOnceAndNoneIsLeftOver() async throws {
    let sandbox = try await Sandbox.family()
    let terminal = try RawTerminal(sandbox, ["--graphics", "kitty", "--colors", "256"], columns: 140, rows: 40)
    var stored: Set<Substring> = []
    var placed: Set<Substring> = []
    var uploads: Int = 0
    func press(_ keys: String, expecting count: Int) async throws {
      terminal.send(keys)
      try await eventually("\(count) pictures after \(keys.debugDescription), not \(placed.count)") {
        // After the last key there is no browser to wait for.
        if keys != "q" { try await terminal.waitForRest() } else { try await terminal.see("\u{1B}[?1049l") }
        for command in terminal.output.matches(of: /\u{1B}_G(a=[tp]|a=d,d=[iI]),i=(\d+)/) {
          if command.1 == "a=t" { uploads += stored.insert(command.2).inserted ? 1 : 1000 }
          if command.1 == "a=p" { #expect(stored.contains(command.2) && placed.insert(command.2).inserted) }
          if command.1.hasPrefix("a=d") { placed.remove(command.2) }
          if command.1.hasSuffix("I") { stored.remove(command.2) }
        }
        terminal.forget()
        return placed.count == count
      }
    }
    try await press("", expecting: 4)
    try await press("\r", expecting: 6)
    try await press("\r", expecting: 1)
    try await press("\u{7F}", expecting: 6)
    let sent = uploads
    try await press("?", expecting: 0)
    try await press("x\u{7F}", expecting: 4)
    #expect(uploads == sent && sent < 1000)
    terminal.resize(columns: 50, rows: 16)
    try await press("", expecting: 3)
    try await press("\u{1A}", expecting: 3)
    try await press("q", expecting: 0)
    #expect(stored == [])
  }

  @Test func symbolsLeaveNothingBehind() async throws {
    let sandbox = try Sandbox(samples: ["portraits/hopper.jpg", "things/coffee.jpg"])
    let tmux = try Tmux(sandbox)
    func colours() throws -> Int {
      try Set(tmux.screen(withColours: true).matches(of: /8;2;\d+;\d+;\d+/).map(\.0)).count
    }
    func see(pictures: Bool) async throws {
      try await eventually("pictures: \(pictures)") { try (colours() > 12) == pictures }
    }
    try tmux.startBrowser("photos --yes")
    try await tmux.see("1 other")
    try await see(pictures: true)
    let people = try await tmux.screenAtRest()
    for keys in ["2\r", "l", "?", "x"] {
      try tmux.type(keys)
      try await see(pictures: keys != "?")
    }
    try tmux.press("1")
    try await tmux.see(again: people)
    try tmux.press("C-z")
    try await tmux.see("Stopped")
    #expect(try await tmux.isRestored() && colours() == 0)
    try tmux.command("fg")
    try await tmux.see(again: people)
  }

  @Test(arguments: [
    ("\u{1B}[?62;4c", "\u{1B}P0;1;0q"), (RawTerminal.kittyAnswers, "\u{1B}_Ga=p"),
    ("\u{1B}P>|WezTerm 2024\u{1B}\\" + RawTerminal.kittyAnswers, "\u{1B}]1337;File="),
  ])
  func lateAndRepeatedAnswersChooseThePixelsAndAreNoKeys(answer: String, picture: String) async throws {
    let sandbox = try await Sandbox.family()
    let terminal = try RawTerminal(sandbox, [])
    try await terminal.see("Add a name")
    terminal.send("nA")
    for piece in Array(answer + answer).chunks(of: 5) {
      terminal.send(String(piece))
      terminal.receive(waiting: 2)
    }
    try await terminal.see(picture)
    terminal.send("B\r")
    try await eventually("the name") {
      try terminal.count(of: "Named") > 0 && sandbox.likeness("faces", "AB").status == 0
    }
  }

  @Test func aQuestionThatTmuxHasDroppedIsAskedAgain() async throws {
    let terminal = try RawTerminal(await Sandbox.family(), [], term: "tmux-256color")
    try await terminal.see("\u{1B}Ptmux;\u{1B}\u{1B}[>q", times: 2)
    terminal.send("\u{1B}P>|kitty(0.35.2)\u{1B}\\")
    try await terminal.see("_Ga=T,U=1")
  }

  @Test func wideNamesLineUpAndAPasteFiresNoCommand() async throws {
    let sandbox = try await Sandbox.family()
    let tmux = try Tmux(sandbox)
    try tmux.startBrowser("")
    try await tmux.see("of 3 people")
    try tmux.type("\u{1B}[200~q5wy\u{1B}[201~n\u{1B}[200~王小明 👩‍👩‍👧 Noe\u{308}l\nq\u{1B}[201~\rln")
    try await tmux.see("Name:")
    try tmux.type("Ben\r")
    try await tmux.see("Named Ben")
    try await tmux.see("王小明 👩 Noël q")
    let lines = try tmux.screen().split(separator: "\n")
    let columns = ["Ben", "4 photos"].map { text in
      lines.compactMap { line in line.firstRange(of: text).map { line[..<$0.lowerBound].columns } }
    }
    #expect(columns[1].count == 1 && columns[0].first == columns[1].first)
    try tmux.run("resize-window", "-x", "20", "-y", "5")
    try await tmux.see("too small")
  }

  @Test func inTheCLocaleAllIsASCIIAndNoColorHasNoColour() async throws {
    let sandbox = try await Sandbox.family()
    sandbox.variables["LANG"] = "C"
    sandbox.variables["NO_COLOR"] = "1"
    #expect(try sandbox.likeness("name", await sandbox.library().personID(in: "a1.jpg"), "Zoë 王").status == 0)
    let terminal = try RawTerminal(sandbox, [])
    try await terminal.see("Zoe ?")
    terminal.send(" ")
    try await terminal.see(" x ")
    try await terminal.waitForRest()
    let drawn = terminal.output.replacing(/\u{1B}\[38;2;1;2;3m/, with: "")
    #expect(drawn.hasOnly(\.isASCII) && !drawn.contains(/\u{1B}\[(\d+;)*(3[0-8]|4[0-8]|9[0-7])(;\d+)*m/))
  }

  @Test func idleItWritesNothingAndThePathGoesToTheClipboard() async throws {
    let sandbox = try await Sandbox.family()
    let terminal = try RawTerminal(sandbox, [])
    try await terminal.see("Add a name")
    terminal.send("2")
    try await terminal.see("a1.jpg")
    terminal.send("\u{19}")
    try await terminal.see("\u{1B}]52;c;" + Data((sandbox.photos / "a1.jpg").bytes).base64EncodedString())
    func activity() throws -> [Int] {
      try [
        terminal.program.figure("voluntary_ctxt_switches", in: "status"), terminal.program.figure("syscw", in: "io"),
      ]
    }
    try await terminal.waitForRest()
    let before = try activity()
    #expect(
      try terminal.receive(waiting: 2000) == 0 && activity() == before, "two seconds without a wake-up or a write")
  }

  @Test func doctorSaysWhatWasChosenAndWhy() async throws {
    let terminal = try RawTerminal(Sandbox(), ["doctor"])
    try await terminal.see("\u{1B}[c")
    terminal.send("\u{1B}[?1;0;1024S\u{1B}[6;18;9t\u{1B}[?62;4c")
    try await terminal.see("sixel: the terminal has sixel, with 1024 colours")
    try await terminal.see("9×18 pixels")
  }
}
