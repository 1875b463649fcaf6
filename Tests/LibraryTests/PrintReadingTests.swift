import Basics
import Model
import Platform
import TestSupport
import Testing

@testable import Library

struct PrintReadingTests {
  let sandbox: Sandbox

  init() throws { sandbox = try Sandbox() }

  func texts() async throws -> [String: String] {
    let files = try await sandbox.libraryWithText().files(matching: nil)
    return files.reduce(into: [:]) { $0["\($1.item.path.name)"] = $1.printedText }
  }

  @Test func printIsReadAtASlantInEitherInkAndAtAnySize() async throws {
    let lines = ["Warranty for the blue kettle", "Number 48213 from Hamburg"]
    try sandbox.addPrint("level.jpg", lines, typeSize: 40)
    try sandbox.addPrint("slanted.jpg", lines, typeSize: 40, degrees: 8)
    try sandbox.addPrint("light.jpg", lines, typeSize: 40, colours: ("white", "0x103080"), degrees: -8)
    try sandbox.addPrint("screen.png", lines, typeSize: 15, colours: ("0xd0d0d0", "0x202020"))
    try sandbox.addPrint("large.jpg", ["EXIT"], typeSize: 250, colours: ("white", "0x107030"), degrees: 4)
    let both = lines.joined(separator: "\n")
    #expect(
      try await texts() == [
        "level.jpg": both, "slanted.jpg": both, "light.jpg": both, "screen.png": both, "large.jpg": "EXIT",
      ])
  }

  /// At 1,024 pixels these letters are three pixels high.
  @Test func finePrintIsReadFromTheFullPicture() async throws {
    let words = [
      "garden", "window", "bicycle", "morning", "teacher", "harbour", "blanket", "village", "lantern", "October",
    ]
    let lines = words.indices.map { start in (words[start...] + words[..<start]).joined(separator: " ") }
    try sandbox.addPrint("page.jpg", lines, typeSize: 18, width: 4000, degrees: 3)
    #expect(try await texts() == ["page.jpg": lines.joined(separator: "\n")])
  }

  @Test func theSmallPrintOfALargeScreenIsRead() async throws {
    let text = sandbox.home / "screen.txt"
    let line = "Please keep this number for your order"
    try text.write(Array(repeating: line, count: 8).joined(separator: "\n").utf8)
    let drawing = "drawtext=font=Sans:textfile=\(text):fontsize=16:fontcolor=white:line_spacing=9:x=500:y=400"
    try Program.tool(
      "ffmpeg -v error -f lavfi -i color=0x202020:s=3840x2160,\(drawing) -frames:v 1", sandbox.photos / "a.png")
    #expect(try await texts()["a.png"]?.hasPrefix(line) == true)
  }

  @Test func picturesWithoutPrintGainNoWords() async throws {
    for sample in ["things/coffee.jpg", "portraits/biden.jpg", "portraits/obama-speech.jpg"] { try sandbox.add(sample) }
    try sandbox.addPrint("fence.jpg", ["IIIIIIIIIIIIIIIIIIII", "oooooooooooo"])
    try MadeFiles.ffmpeg(
      "-f lavfi -i color=green:s=900x600,noise=alls=100,gblur=2,normalize -frames:v 1",
      to: sandbox.photos / "leaves.jpg")
    for size in ["2x2", "4000x2", "8x600"] {
      try MadeFiles.ffmpeg(
        "-f lavfi -i color=gray:s=\(size),noise=alls=100 -frames:v 1", to: sandbox.photos / "\(size).png")
    }
    #expect(try await texts() == [:])
    #expect(try await sandbox.library().summary().photos == 8)
  }

  @Test func aWordsBoxIsWhereItStandsInTheUprightPicture() async throws {
    let path = try sandbox.addPrint("turned.jpg", ["Left middle right", "Second line"])
    let sideways = sandbox.home / "sideways.jpg"
    try Program.tool("jpegtran -rotate 270 -outfile", sideways, path)
    try FileSystem.move(sideways, to: path)
    try MadeFiles.exiftool("-Orientation#=6", on: path)
    let library = try await sandbox.libraryWithText()
    let text = try await library.read(PrintRequest(item: library.find("")[0].id))
    let first = try #require(text.words.first { $0.text == "Left" }).box
    #expect(
      abs(first.midX - 0.365) < 0.03 && abs(first.midY - 0.46) < 0.03 && first.width < 0.12 && first.height < 0.08)
  }
}
