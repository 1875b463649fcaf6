import Basics
import Model
import Testing

struct PrintedTextTests {
  @Test func aWordHoldsNothingThatATerminalObeysAndKeepsItsBoxWhenStored() {
    let words = ["a\u{1B}[2Jb", "\u{301}c\nd", "e\u{202E}"].enumerated().map {
      PrintedText.Word($1, box: Box(x: Double($0) / 5, y: 0.2, width: 0.2, height: 0.4))
    }
    let text = PrintedText(lines: [Array(words[..<2]), [words[2]]])
    #expect(text.plain == "a\u{FFFD}[2Jb \u{301}cd\ne\u{FFFD}")
    #expect(PrintedText(plain: text.plain, storedBoxes: text.storedBoxes) == text)
  }

  @Test(arguments: [
    ("text:total", "Total:"), ("text:\"12.50 eur\"", "12.50 EUR"), ("tot", "Total: totem"), ("not total", ""),
    ("tag:total", ""),
  ])
  func aSearchMarksTheWordsThatItFinds(query: String, marked: String) throws {
    let text = PrintedText(plain: "Total: 12.50\nEUR totem")
    let found = text.words(matching: try #require(try Query.parse(query, people: [], isTyping: true)).printSearches)
    #expect(text.words.filter(found.contains).map(\.text).joined(separator: " ") == marked)
  }
}
