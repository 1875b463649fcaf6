import Basics

/// The words that were read in a photo.
package struct PrintedText: Hashable, Sendable {
  package struct Word: Hashable, Sendable {
    /// It has no space in it.
    package var text: String
    /// Where the word stands in the upright picture.
    package let box: Box

    package init(_ text: String, box: Box) {
      self.text = String(String.UnicodeScalarView(text.unicodeScalars.filter { !$0.properties.isWhitespace })).printable
      self.box = box
    }
  }

  private static let boxScale = 65535.0

  /// The lines from top to bottom.
  package var lines: [[Word]]

  package init(lines: [[Word]] = []) { self.lines = lines }

  /// Reads the forms of `plain` and `storedBoxes`. A word without a box gets the whole picture.
  package init(plain: String, storedBoxes: [UInt8] = []) {
    var numbers = storedBoxes.chunks(of: 2).map { Double($0.reduce(0) { $0 << 8 | Int($1) }) / Self.boxScale }[...]
    lines = plain.utf8.split(separator: UInt8(ascii: "\n")).map { line in
      line.split(separator: UInt8(ascii: " ")).map { word in
        let (x, y) = (numbers.popFirst() ?? 0, numbers.popFirst() ?? 0)
        let box = Box(x: x, y: y, width: numbers.popFirst() ?? 1, height: numbers.popFirst() ?? 1)
        return Word(String(decoding: word, as: UTF8.self), box: box)
      }
    }
  }

  /// The words' boxes, with two bytes for each number.
  package var storedBoxes: [UInt8] {
    words.flatMap { [$0.box.x, $0.box.y, $0.box.width, $0.box.height] }.flatMap { number in
      let whole = Int((number.clamped(to: 0...1) * Self.boxScale).rounded())
      return [UInt8(whole >> 8), UInt8(whole & 0xFF)]
    }
  }

  package var words: [Word] { Array(lines.joined()) }
  package var plain: String { lines.map { $0.map(\.text).joined(separator: " ") }.joined(separator: "\n") }

  /// Returns the words that any of these searches finds.
  package func words(matching searches: [WordSearch]) -> Set<Word> {
    guard !searches.isEmpty else { return [] }
    let parts = words.flatMap { word in word.text.searchWords.map { (text: $0, word: word) } }
    func matches(of search: WordSearch, isBegun: Bool) -> [Word] {
      let wanted = search.typed.searchWords
      return parts.indices.flatMap { start in
        let run = parts[start...].prefix(wanted.count)
        let isMatch = run.enumerated().allSatisfy { index, part in
          isBegun && index == wanted.count - 1 ? part.text.hasPrefix(wanted[index]) : part.text == wanted[index]
        }
        return isMatch && run.count == wanted.count ? run.map(\.word) : []
      }
    }
    return Set(
      searches.flatMap { search in
        let whole = matches(of: search, isBegun: false)
        return whole.isEmpty && search.isOpen ? matches(of: search, isBegun: true) : whole
      })
  }

  /// Returns the first line that has one of these words.
  package func line(withAnyOf found: Set<Word>) -> [Word]? { lines.first { $0.contains(where: found.contains) } }
}

/// What the user is told about the reading of words in pictures, both in the browser and on the command line.
package enum TextNotice {
  package static let beforeTurningOn = [
    "Likeness will read the print in your photos with Tesseract, on this machine. The text of every document, letter "
      + "and screenshot among them will be stored, with any password or account number that it shows.",
    "That text is not encrypted, and a search for any of its words will find the photo. Turning this off erases it, "
      + "and so does a wipe.",
  ]
  /// Says that an export does not go by the print of these bare words.
  package static func leftOut(_ words: [String]) -> String {
    "pictures that have \(words.map { "“\($0)”" }.listed) only in print are left out without text:"
  }

  package static let howToTurnOn = "Turn that on with “likeness scan --text”, or on the Data screen."
}
