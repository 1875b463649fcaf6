import Inference

/// What Tesseract made of one line, and how far that can be trusted.
///
/// Tesseract finds short words in anything, and often repeats one letter along a fence. It is seldom sure of a word with
/// several different letters by chance. So such a word shows that its line is print, and vouches for the others in it.
struct LineReading {
  /// The confidence that a word needs to be kept, in a line that is print.
  private static let leastConfidence = 60.0
  /// The confidence with which a word shows that its line is print. A word of three letters needs the higher one.
  private static let sureConfidence = 80.0
  private static let highConfidence = 90.0
  private static let leastVariety = 3

  let line: PrintLine
  private let all: [Tesseract.Word]

  init(_ read: [Tesseract.Word], of line: PrintLine) {
    self.line = line
    // An edge or a speck at the end of a line is often read as a sign of its own.
    func isSign(_ word: Tesseract.Word) -> Bool { word.variety == 0 && !word.text.contains(where: \.isCurrencySymbol) }
    all = read.drop(while: isSign).reversed().drop(while: isSign).reversed()
  }

  /// The words that are worth keeping, if the line is print.
  private var words: [Tesseract.Word] { all.filter { $0.confidence >= Self.leastConfidence } }
  /// Whether a word of some length is not among those.
  var hasLostWord: Bool { all.contains { $0.variety >= Self.leastVariety && $0.confidence < Self.leastConfidence } }
  /// About how many characters are right.
  var worth: Double { words.reduce(0) { $0 + Double($1.text.count) * $1.confidence / 100 } }
  var isClean: Bool { all.allSatisfy { $0.confidence >= Self.sureConfidence } }
  /// The confidence of the best word that has several different letters.
  var promise: Double { all.filter { $0.variety >= Self.leastVariety }.map(\.confidence).max() ?? 0 }

  var showsPrint: Bool {
    all.contains { word in
      word.variety >= Self.leastVariety
        && word.confidence >= (word.variety == Self.leastVariety ? Self.highConfidence : Self.sureConfidence)
    }
  }

  /// The words that are kept, as they are written. Tesseract also puts spaces into Chinese and Japanese.
  var spacedWords: [(text: String, columns: Range<Int>)] {
    func isUnspaced(_ sign: Character?) -> Bool { sign.map { $0 >= "\u{3001}" && $0 <= "\u{9FFF}" } ?? false }
    return words.reduce(into: []) { joined, word in
      guard let last = joined.last, isUnspaced(last.text.last), isUnspaced(word.text.first) else {
        joined.append((word.text, word.columns))
        return
      }
      joined[joined.count - 1] = (
        last.text + word.text, last.columns.lowerBound..<max(last.columns.upperBound, word.columns.upperBound)
      )
    }
  }

  func isBetter(than other: LineReading) -> Bool {
    (showsPrint ? worth : 0, promise) > (other.showsPrint ? other.worth : 0, other.promise)
  }

  /// Whether the line is print, in a photo that has some. There, a short line such as a price needs only high confidence.
  var isPrintAmongOthers: Bool {
    showsPrint || (all.contains { $0.variety >= 2 } && all.allSatisfy { $0.confidence >= Self.highConfidence })
  }
}

extension Tesseract.Word {
  /// How many different letters and digits it has. A Chinese, Japanese or Korean sign counts twice.
  fileprivate var variety: Int {
    let signs = Set(text.lowercased().filter { $0.isLetter || $0.isNumber })
    return signs.count + signs.count { $0 >= "\u{3040}" }
  }
}
