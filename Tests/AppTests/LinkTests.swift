import Basics
import Foundation
import Media
import Platform
import Screen
import Terminal
import TestSupport
import Testing

/// What pictures cost, and how they share the way to the terminal with keys.
struct LinkTests {
  /// A link in made-up time, which is always given as much as it allows, in pieces of 3 kB.
  struct Simulation {
    var link: TerminalLink
    var now = ContinuousClock.now
    var isFreeAt = ContinuousClock.now
    var receipts: [ContinuousClock.Instant] = []
    let roundTrip: Duration

    init(roundTrip: Duration, isSlow: Bool) {
      self.roundTrip = roundTrip
      link = TerminalLink(isSlow: isSlow, roundTrip: roundTrip)
    }

    /// Returns the longest that a key's answer would have queued, and the share of the link that was used.
    mutating func run(bytesPerSecond rate: Double, seconds: Double) -> (wait: Double, use: Double) {
      let end = now + .seconds(seconds)
      var wait: Double = 0
      var total: Int = 0
      while now < end {
        if link.allowance > 0 {
          let bytes = (link.allowance + 2999) / 3000 * 3000
          link.noteSent(bytes, at: now)
          total += bytes
          isFreeAt = max(isFreeAt, now) + .seconds(Double(bytes) / rate)
          wait = max(wait, (isFreeAt - now) / .seconds(1))
          receipts.append(isFreeAt + roundTrip)
        }
        now = receipts.removeFirst()
        link.noteArrival(at: now)
      }
      return (wait, Double(total) / rate / seconds)
    }
  }

  @Test(arguments: [250_000.0, 2_500_000, 25_000_000], [1, 30, 100])
  func theQueueStaysShortAndTheLinkBusy(rate: Double, roundTrip: Int) {
    var simulation = Simulation(roundTrip: .milliseconds(roundTrip), isSlow: rate > 250_000)
    let (wait, use) = simulation.run(bytesPerSecond: rate, seconds: 20)
    #expect(wait < 0.1 + Double(roundTrip) / 1000 && use > 0.55, "\(wait) s, \(use)")
    #expect(simulation.link.isSlow == (rate == 250_000))
  }

  @Test func afterAStallAFastLinkIsFastAgain() {
    var simulation = Simulation(roundTrip: .milliseconds(1), isSlow: false)
    _ = simulation.run(bytesPerSecond: 2000, seconds: 20)
    #expect(simulation.link.isSlow)
    _ = simulation.run(bytesPerSecond: 10_000_000, seconds: 1)
    #expect(!simulation.link.isSlow && simulation.link.allowance > 200_000)
  }

  func files(in text: String, graphics: Graphics) throws -> [[UInt8]] {
    var files: [Substring] = []
    if graphics == .iterm { files = text.matches(of: /1337;File=[^:]*:([^\u{7}]*)\u{7}/).map(\.1) }
    for chunk in text.matches(of: /\u{1B}_G([^;\u{1B}]*)m=[01];([^\u{1B}]*)/) {
      files.append((chunk.1.contains("f=100") ? "" : files.removeLast()) + chunk.2)
    }
    return try files.map { Array(try #require(Data(base64Encoded: String($0)))) }
  }

  @Test(arguments: [(Graphics.iterm, 0.1), (.kitty, 0.6)], [false, true])
  func picturesTravelCompressedAndArriveWhole(kind: (graphics: Graphics, share: Double), isLinkSlow: Bool) throws {
    let sandbox = try Sandbox()
    let size = Size(width: 40, height: 20)
    let face = try Photo(path: Checkout.samples / "portraits/hopper.jpg").decode(longSide: .max)
      .resampled(to: PixelSize(side: 400))
    let encoder = PictureEncoder(Abilities(environment: Environment([:]), graphics: kind.graphics))
    let picture = try encoder.encode(face, size: size, fullHeight: 20, isMoving: false, isLinkSlow: isLinkSlow)
    let layer = PictureLayer()
    layer.beginFrame(allowance: .max)
    #expect(layer.admit(ShownPicture(picture, in: Rect(size))))
    let parts = try files(in: String(decoding: layer.update(changedRows: []), as: UTF8.self), graphics: kind.graphics)
    #expect((parts.count > 1) == isLinkSlow)
    #expect(Double(parts.joined().count) < kind.share * Double(face.pixels.count))
    let arrived = try parts.flatMap { part in
      try (sandbox.home / "part").write(part)
      return try Photo(path: sandbox.home / "part").decode(longSide: .max).pixels
    }
    let error = zip(arrived, face.pixels).reduce(0) { $0 + abs(Int($1.0) - Int($1.1)) }
    #expect(arrived.count == face.pixels.count && error <= (kind.graphics == .kitty ? 0 : 4 * arrived.count))
  }

  @Test(arguments: Graphics.allCases) func aPictureInPartsSendsEachPartOnce(graphics: Graphics) throws {
    var random = SeededRandom(seed: 1)
    let pixels = (0..<400 * 600 * 3).map { _ in UInt8.random(in: 0...255, using: &random) }
    let size = Size(width: 40, height: 30)
    let encoder = PictureEncoder(Abilities(environment: Environment([:]), colours: .truecolor, graphics: graphics))
    let picture = try encoder.encode(
      Bitmap(width: 400, height: 600, pixels: pixels), size: size, fullHeight: 30, isMoving: false, isLinkSlow: true)
    let layer = PictureLayer()
    func frame(allowance: Int, beginsOnlyWhole: Bool = false) -> [Substring] {
      layer.beginFrame(allowance: allowance, beginsOnlyWhole: beginsOnlyWhole)
      _ = layer.admit(ShownPicture(picture, in: Rect(size)))
      return String(decoding: layer.update(changedRows: [0]), as: UTF8.self).matches(of: /\u{1B}\[(\d+);1H/).map(\.1)
    }
    #expect(frame(allowance: 0) == [] && frame(allowance: 1000, beginsOnlyWhole: true) == [] && layer.isBehind)
    let rows = picture.pieces.map { _ in frame(allowance: 1) }
    #expect(rows.count > 2 && rows == picture.pieces.map { ["\($0.row + 1)"] })
    #expect(!layer.isBehind && frame(allowance: .max) == [])
  }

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
      terminal.receive(waiting: 200)
    }
    try await terminal.see(request)
    terminal.settle()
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
    terminal.settle()
    #expect(terminal.byteCount * 12 / terminal.count(of: marker) < kind.bytes)
  }

  @Test func aTileAtTheEdgeIsNotSentToKittyAgain() async throws {
    let sandbox = try await Sandbox.family()
    let terminal = try RawTerminal(sandbox, ["--graphics", "kitty"], columns: 80, rows: 28)
    try await terminal.see("Add a name")
    terminal.send("2")
    for _ in 0..<5 {
      terminal.settle()
      terminal.send("j")
    }
    terminal.settle()
    let placements = terminal.output.matches(of: /a=p,i=(\d+),h=(\d+)/)
    let heights = Dictionary(grouping: placements, by: \.1).values.map { Set($0.map(\.2)) }
    #expect(heights.contains { $0.count > 1 })
  }
}
