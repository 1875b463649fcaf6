import Basics
import Foundation
import Media
import MediaTestSupport
import Platform
import Screen
import Terminal
import Testing

struct PictureLayerTests {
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
    let picture = try encoder.encode(face, size: size, isMoving: false, isLinkSlow: isLinkSlow)
    let layer = PictureLayer()
    layer.beginFrame(allowance: .max)
    #expect(layer.admit(ShownPicture(picture, in: Rect(size))))
    let parts = try files(in: String(decoding: layer.update(), as: UTF8.self), graphics: kind.graphics)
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
      Bitmap(width: 400, height: 600, pixels: pixels), size: size, isMoving: false, isLinkSlow: true)
    let layer = PictureLayer()
    func frame(allowance: Int, beginsOnlyWhole: Bool = false) -> [Substring] {
      layer.beginFrame(allowance: allowance, beginsOnlyWhole: beginsOnlyWhole)
      _ = layer.admit(ShownPicture(picture, in: Rect(size)))
      return String(decoding: layer.update(after: TextChanges([Position(x: 50, y: 0)])), as: UTF8.self).matches(
        of: /\u{1B}\[(\d+);1H/
      ).map(\.1)
    }
    #expect(frame(allowance: 0) == [] && frame(allowance: 1000, beginsOnlyWhole: true) == [] && layer.isBehind)
    let rows = picture.pieces.map { _ in frame(allowance: 1) }
    #expect(rows.count > 2 && rows == picture.pieces.map { ["\($0.row + 1)"] })
    #expect(!layer.isBehind && frame(allowance: .max) == [])
  }

  @Test func kittysPictureLeavesExactlyTheLabelsFree() throws {
    let area = Rect(width: 20, height: 6)
    let encoder = PictureEncoder(Abilities(environment: Environment([:]), graphics: .kitty))
    let picture = try encoder.encode(Bitmap(width: 200, height: 120), size: area.size, isMoving: false)
    let layer = PictureLayer()
    for labels in [[Rect(x: 3, y: 1, width: 4, height: 1), Rect(x: 16, y: 1, width: 4, height: 1)], [area.row(5)]] {
      layer.beginFrame(allowance: .max)
      #expect(layer.admit(ShownPicture(picture, in: area, isUnderText: true)))
      layer.label(with: labels.map { Label($0, of: Frame<Int>(size: area.size, style: Style())) })
      let text = String(decoding: layer.update(), as: UTF8.self)
      let parts = text.matches(of: /(\d+);(\d+)H\u{1B}_Ga=p[^c]*c=(\d+),r=(\d+)/).map { match in
        let numbers = [match.1, match.2, match.3, match.4].compactMap { Int($0) }
        return Rect(x: numbers[1] - 1, y: numbers[0] - 1, width: numbers[2], height: numbers[3])
      }
      let cells = (0..<120).map { Position(x: $0 % 20, y: $0 / 20) }
      #expect(cells.allSatisfy { cell in (parts + labels).count { $0.contains(cell) } == 1 })
      #expect(text.contains("a=d,d=i") == (labels.count == 1))
    }
  }

  /// The terminal is modelled on kitty 0.26, where freeing one picture frees all that have no placement.
  @Test func aPictureShowsAgainInAKittyThatFreesTooMuch() throws {
    let area = Rect(width: 20, height: 6)
    let encoder = PictureEncoder(Abilities(environment: Environment([:]), graphics: .kitty))
    var pictures: [EncodedPicture?] = try (0..<3).map { _ in
      try encoder.encode(Bitmap(width: 200, height: 120), size: area.size, isMoving: false)
    }
    let layer = PictureLayer()
    var (held, placed, uploadCount) = (Set<Substring>(), Set<Substring>(), 0)
    func show(_ index: Int) throws {
      layer.beginFrame(allowance: .max)
      #expect(layer.admit(ShownPicture(try #require(pictures[index]), in: area)))
      let text = String(decoding: layer.update(), as: UTF8.self)
      for (_, command, id) in text.matches(of: /_G(a=[tp]|a=d,d=[iI]),i=(\d+)/).map(\.output) {
        switch command {
        case "a=t":
          held.insert(id)
          uploadCount += 1
        case "a=p": if held.contains(id) { placed.insert(id) }
        default: placed.remove(id)
        }
        if command == "a=d,d=I" { held.formIntersection(placed) }
      }
      #expect(placed.count == 1, "picture \(index)")
    }
    for index in [0, 1, 0, 1, 2] { try show(index) }
    #expect(uploadCount == 3)
    pictures[0] = nil
    for index in [2, 1, 2] { try show(index) }
    #expect(uploadCount == 4)
  }

  @Test func aPartOfAPictureHasThePixelsOfThatPart() throws {
    let sandbox = try Sandbox()
    let isWhite = (0..<200 * 120).map { $0 % 200 >= 150 && $0 / 200 >= 80 }
    let bitmap = Bitmap(width: 200, height: 120, pixels: isWhite.flatMap { [UInt8](repeating: $0 ? 255 : 0, count: 3) })
    let encoder = PictureEncoder(Abilities(environment: Environment([:]), graphics: .kitty))
    let corner = Rect(x: 15, y: 4, width: 5, height: 2)
    let picture = try encoder.encode(bitmap, size: Size(width: 20, height: 6), part: corner, isMoving: false)
    let layer = PictureLayer()
    layer.beginFrame(allowance: .max)
    #expect(layer.admit(ShownPicture(picture, in: corner)))
    try (sandbox.home / "part").write(
      files(in: String(decoding: layer.update(), as: UTF8.self), graphics: .kitty)[0])
    let arrived = try Photo(path: sandbox.home / "part").decode(longSide: .max)
    #expect(arrived.size == PixelSize(width: 50, height: 40) && arrived.meanValue > 240)
  }

  @Test(arguments: [([19, 28], true), ([19], false), ([28, 60], false), ([2, 60], false)])
  func aNarrowPictureIsSentAgainOnlyIfCursesMayHaveCrossedIt(columns: [Int], isSentAgain: Bool) throws {
    let rect = Rect(x: 20, y: 2, width: 8, height: 6)
    let encoder = PictureEncoder(Abilities(environment: Environment([:]), graphics: .sixel))
    let shown = ShownPicture(
      try encoder.encode(Bitmap(width: 80, height: 120), size: rect.size, isMoving: false), in: rect)
    let layer = PictureLayer()
    let sent = [[], columns].map { columns in
      layer.beginFrame(allowance: .max)
      _ = layer.admit(shown)
      return !layer.update(after: TextChanges(columns.map { Position(x: $0, y: 4) })).isEmpty
    }
    #expect(sent == [true, isSentAgain])
  }
}
