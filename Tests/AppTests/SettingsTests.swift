import App
import Basics
import Browser
import Foundation
import Platform
import Screen
import Terminal
import TestSupport
import Testing

struct SettingsTests {
  func settings(_ text: some Sequence<UInt8>, in sandbox: Sandbox) throws -> Settings {
    try (sandbox.home / ".config/likeness/config").write(text)
    return Settings(environment: Environment(sandbox.variables))
  }

  @Test func builtInThemesAreTheFilesAndHaveNoMistakes() throws {
    let files = try (Checkout.root / "themes").filesBelow().filter { $0.fileExtension == "theme" }
    #expect(Theme.builtIn.map(\.name).sorted() == files.map(\.name.withoutExtension.description))
    #expect(Theme.builtIn.flatMap(\.mistakes) == [] && Set(Theme.builtIn.map { $0[.cursor] }).count == files.count)
    let outcomes = try files[0].contents().mutations(500).map {
      Theme(name: "", file: String(decoding: $0, as: UTF8.self)).mistakes.isEmpty
    }
    #expect(Set(outcomes) == [false, true])
  }

  @Test func theTemplateUncommentedGivesTheDefaults() throws {
    let sandbox = try Sandbox()
    #expect(try sandbox.likeness("config").output == "\(sandbox.home)/.config/likeness/config\n")
    let text = String(decoding: try (sandbox.home / ".config/likeness/config").contents(), as: UTF8.self)
    let uncommented = text.replacing(/(?m)^# ([a-z-]+ = )/) { $0.1 }
    let read = try settings(uncommented.utf8, in: sandbox)
    #expect(uncommented != text && read.warnings == [])
    #expect(read.preferences.keymap.bindings.map(\.keys) == Keymap.standard.bindings.map(\.keys))
    #expect(
      try Set(Array(uncommented.utf8).mutations(100).map { try settings($0, in: sandbox).warnings.isEmpty }) == [
        false, true,
      ])
  }

  @Test(arguments: [String.Encoding.utf8, .utf16LittleEndian, .utf16BigEndian])
  func aByteOrderMarkNamesTheEncoding(encoding: String.Encoding) throws {
    let read = try settings(#require("\u{FEFF}tile-size = 9 # Zoë’s\r\n".data(using: encoding)), in: Sandbox())
    #expect(read.warnings == [] && read.preferences.tileHeight == 9)
  }

  @Test func aFileInAnUnnamedEncodingIsRefusedByName() throws {
    let sandbox = try Sandbox()
    let read = try settings(#require("tile-size = 9 # Zoë".data(using: .isoLatin1)), in: sandbox)
    let cause = "the encoding of config is not known; save it as UTF-8"
    #expect(read.warnings == ["\(sandbox.home)/.config/likeness/config: \(cause)"])
  }

  @Test(arguments: [
    "theme = mine\ngraphics = sixel\ntile-size = 99\n[keys.people]\nname = e ctrl-n\nfly = x\n",
    "\u{FEFF} THEME=Mine \r\nGraphics =  SIXEL # why not\r\nTile_Size = 99\r\n[ Keys.People ]\r\n NAME = e Ctrl+N\r\nFLY=x",
  ])
  func aMistakeNamesItsLineAndTheRestHolds(text: String) async throws {
    let sandbox = try await Sandbox.family()
    try (sandbox.home / ".config/likeness/themes/mine.theme").write("text = red\ncursor = sparkly\n".utf8)
    let read = try settings(text.utf8, in: sandbox)
    #expect(
      read.warnings.map { $0.split(separator: "/").last?.prefix { $0 != ":" } } == [
        "mine.theme, line 2", "config, line 3", "config, line 6",
      ])
    #expect(read.graphics == .sixel && read.preferences.tileHeight == nil)

    let browser = try await KeyScript(sandbox, preferences: read.preferences)
    #expect(browser.screen.contains("e name") && browser.state.view().cells[0].style.foreground == .indexed(1))
    try await browser.press("n : t h e m e enter ?")
    #expect(
      browser.screen.contains(/e +Name the person/) && browser.state.view().cells[0].style == Theme.builtIn[0][.text])
    try await browser.press("esc ctrl-n")
    #expect(browser.screen.contains("Name:"))
  }
}
