import Basics
import Foundation
import Platform
import TestSupport
import Testing

/// What pictures cost, and how they share the way to the terminal with keys.
struct LinkTests {
  @Test(arguments: ["kitty", "iterm", "sixel", "symbols"])
  func keysAreAnsweredWhilePicturesWaitForTheirReceipts(graphics: String) async throws {
    let sandbox = try await Sandbox.family()
    sandbox.variables["SSH_CONNECTION"] = "192.0.2.1 50000 192.0.2.2 22"
    let terminal = try RawTerminal(sandbox, ["--graphics", graphics, "--colors", "truecolor"], columns: 120, rows: 50)
    let request = "\u{1B}[5n"
    try await terminal.see(request)
    terminal.send("\u{1B}[0n\u{1B}[?62c")
    terminal.forget()
    for keys in ["2", "\r"] + Array(repeating: "l", count: 5) {
      terminal.send(keys)
      try await terminal.waitForRest()
    }
    try await terminal.see(request)
    terminal.send("?")
    try await terminal.see("Quit")
    let unanswered = terminal.byteCount
    #expect(unanswered < 100_000)

    terminal.send("x")
    var answered: Int = 0
    try await eventually("the photo") {
      for _ in answered..<terminal.count(of: request) {
        terminal.send("\u{1B}[0n")
        answered += 1
      }
      return terminal.byteCount > unanswered + 50_000
    }
  }

  @Test(arguments: [("iterm", 400_000), ("kitty", 1_500_000)], ["20;10", "36;18"])
  func twelveFacesFitTheirBudgetOnAnyDisplay(kind: (graphics: String, bytes: Int), cell: String) async throws {
    let sandbox = try Sandbox(samples: ["office", "speech", "standing"].map { "portraits/obama-\($0).jpg" })
    _ = try await sandbox.scannedLibrary()
    let terminal = try RawTerminal(sandbox, ["--graphics", kind.graphics], columns: 120, rows: 50)
    let marker = kind.graphics == "kitty" ? "f=100" : "1337;File"
    try await terminal.see("\u{1B}[c")
    terminal.send("\u{1B}[6;\(cell)t\u{1B}[?62c")
    try await terminal.see("3 photos")
    terminal.send("\r")
    try await terminal.see(marker, times: 3)
    try await terminal.waitForRest()
    #expect(terminal.byteCount * 12 / terminal.count(of: marker) < kind.bytes)
  }

  @Test func aTileAtTheEdgeIsNotSentToKittyAgain() async throws {
    let sandbox = try await Sandbox.family()
    try await sandbox.plant((0..<30).map { SyntheticPhoto("more\($0).jpg", []) }, daysApart: 0.1)
    try await sandbox.scan()
    let terminal = try RawTerminal(sandbox, ["--graphics", "kitty"], columns: 80, rows: 26)
    try await terminal.see("Add a name")
    terminal.send("2")
    for _ in 0..<5 {
      try await terminal.waitForRest()
      terminal.send("j")
    }
    try await terminal.waitForRest()
    let placements = terminal.output.matches(of: /a=p,i=(\d+),[^h]*h=(\d+)/)
    let heights = Dictionary(grouping: placements, by: \.1).values.map { Set($0.map(\.2)) }
    #expect(heights.contains { $0.count > 1 })
  }
}
