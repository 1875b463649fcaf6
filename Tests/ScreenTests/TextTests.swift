import Screen
import Testing

struct TextTests {
  @Test(arguments: [("Anna", 4), ("Noe\u{308}l", 4), ("王小明", 6), ("", 0)])
  func textIsMeasuredInColumns(text: String, columns: Int) {
    #expect(text.columns == columns)
    #expect(text.padded(to: 8).columns == 8)
  }

  @Test func textThatIsCutNeverPassesItsWidth() {
    for width in 1...7 {
      for keepingEnd in [false, true] {
        let cut = "王小明 ab".truncated(to: width, keepingEnd: keepingEnd)
        #expect(cut.columns <= width && (keepingEnd ? cut.hasPrefix("…") : cut.hasSuffix("…")), "\(cut)")
      }
    }
    #expect("Anna".truncated(to: 4) == "Anna")
  }

  @Test func linesBreakBetweenWords() {
    #expect("one two three four".wrapped(to: 9) == ["one two", "three", "four"])
  }

  @Test(arguments: ["a", "G", "enter", "space", "ctrl-r", "shift-right", "pgdn"])
  func aKeyIsWrittenAsItIsRead(name: String) {
    #expect(Key(name: name)?.name == name)
  }
}
