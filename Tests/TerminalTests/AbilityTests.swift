import BaseTestSupport
import Basics
import Platform
import Screen
import Terminal
import Testing

/// What is learnt from the environment and from the terminal's answers.
struct AbilityTests {
  @Test func noSplitOfTheAnswersYieldsAKey() {
    let bytes = Array(RawTerminal.kittyAnswers.utf8)
    for cut in bytes.indices {
      var reader = InputReader()
      var abilities = Abilities(environment: Environment(["TERM": "xterm"]))
      reader.expectReplies()
      let start = ContinuousClock.now
      let inputs = [(bytes[..<cut], 0), ([], 100), (bytes[cut...] + [0x71], 150)].flatMap {
        reader.inputs(from: Array($0), at: start + .milliseconds($1), abilities: &abilities)
      }
      #expect(
        inputs == [.key(Key(.character("q")))] && abilities.graphics.value == .kitty
          && abilities.colours.value == .truecolor)
    }
    var parser = InputParser()
    let tokens = (bytes + "\u{1B}[<0;5;5M\u{1B}[200~é\u{1B}[201~\u{1B}[1;5C".utf8).mutations(3000).flatMap {
      parser.feed($0) + parser.flush()
    }
    #expect(tokens.contains(.reply("[6;20;10t")))
  }

  @Test(arguments: [
    ("kitty(0.26.5)", Graphics.symbols), ("kitty(0.35.2)", .kitty), ("ghostty 1.1.3", .kitty), ("foot(1.2)", .symbols),
  ])
  func inTmuxPixelsNeedATerminalWithPlaceholders(name: String, expected: Graphics) throws {
    var abilities = Abilities(environment: Environment(["TERM": "tmux-256color"]))
    for reply in ["[?1;2;4c", "P>|" + name] { abilities.learn(from: reply) }
    #expect(abilities.graphics.value == expected)
    let picture = try PictureEncoder(abilities).encode(
      Bitmap(width: 30, height: 40) { _ in }, size: Size(width: 3, height: 2), isMoving: false)
    let placeholders = picture.pieces.map {
      String(decoding: $0.bytes, as: UTF8.self).unicodeScalars.count { $0 == "\u{10EEEE}" }
    }
    #expect(placeholders == (expected == .kitty ? [3, 3] : [0, 0]))
  }

  @Test(arguments: [
    ([], Graphics.iterm), (["_Gi=31;OK", "P>|iTerm2 3.5.0", "[?62;4c"], .iterm),
    (["_Gi=31;OK", "P>|kitty(0.35.2)", "[?62c"], .kitty), (["P>|XTerm(379)", "[?63;4c"], .sixel),
    (["P>|VTE(7600)"], .symbols), (["[?1;2c"], .symbols),
  ])
  func anInheritedLCTerminalYieldsToTheAnswers(replies: [String], expected: Graphics) {
    var abilities = Abilities(environment: Environment(["TERM": "xterm-256color", "LC_TERMINAL": "iTerm2"]))
    for reply in replies { abilities.learn(from: reply) }
    #expect(abilities.graphics.value == expected)
  }

  @Test func aMissingTERMIsGivenAsTheReasonForFewColours() {
    let colours = Abilities(environment: Environment([:])).colours
    #expect(colours.value == .basic)
    #expect(colours.reason == "TERM is not set")
  }
}
