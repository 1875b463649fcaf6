import Basics
import Inference
import Media
import Model
import Platform

/// Reads the print in one photo.
///
/// Most photos have none, and must cost little. So it first looks for lines in the picture that all analyses share, and
/// tries to read the best few. Only if that gives a word does it search the photo at its full size.
struct PrintReader {
  private struct Reading {
    let line: PrintLine
    /// The words that are worth keeping.
    let words: [Tesseract.Word]
    /// Whether every word of the line was read with confidence.
    let isClean: Bool

    /// About how many characters are right.
    var worth: Double { words.reduce(0) { $0 + Double($1.text.count) * $1.confidence / 100 } }
  }

  /// The `evidence` that a line needs to be tried at the first look, and once the photo is known to have print.
  private static let evidenceForTrial = 3.6
  private static let evidenceForReading = 1.5
  private static let mostTrials = 3
  private static let mostLines = 1000
  /// The lines come with the most convincing first. The rest are left after this many in a row that are no print,
  /// and one more for each line that was read.
  private static let mostFailures = 12
  /// A line that is lower than this many pixels is tried in a larger picture, if the file has one.
  private static let smallHeight = 10.0
  /// So many small lines with the same slant are fine print, even if they cannot be read before a closer look.
  private static let linesOfFinePrint = 5
  /// A photo with print is decoded with about this many pixels, if it has them.
  private static let fullPixelCount = 12_000_000.0
  /// The confidence that a word needs to be kept, in a line that is known to be print.
  private static let leastConfidence = 60.0
  /// The confidence of a word at the first look that makes a closer look worth its time.
  private static let trialConfidence = 68.0
  /// The confidence with which a word shows that its line is print. A short word needs the higher one.
  private static let sureConfidence = 80.0
  private static let highConfidence = 90.0

  let photo: DecodedPhoto
  let cancellation: Cancellation
  let tesseract: Tesseract

  /// Blocks.
  func read() throws -> PrintedText {
    let overview = LineFinder(GreyBitmap(photo.working))
    guard try showsPrint(overview) else { return PrintedText() }
    let scale = min((Self.fullPixelCount / Double(photo.size.pixelCount)).squareRoot(), 1)
    try photo.lookCloser(longSide: photo.size.scaled(by: scale).longSide)
    let whole = try LineFinder(GreyBitmap(photo.largest.cutout(around: .whole).bitmap))
    var readings: [Reading] = []
    var failures = 0
    for line in whole.lines.prefix(Self.mostLines) where line.evidence >= Self.evidenceForReading {
      guard failures < Self.mostFailures + readings.count else { break }
      // A line is found again in the smaller copies of the picture, which gives a doubtful reading another chance.
      let rivals = readings.indices.filter { line.overlaps(readings[$0].line) }
      let cleanShare = rivals.filter { readings[$0].isClean }.reduce(0) {
        $0 + line.share(coveredBy: readings[$1].line)
      }
      guard cleanShare < 0.8, case let reading = try read(line, of: whole) else { continue }
      let isPrint = reading.words.contains(where: Self.showsPrint) || (reading.isClean && Self.isBrief(reading))
      if rivals.isEmpty { failures = isPrint ? 0 : failures + 1 }
      guard isPrint, reading.worth > rivals.reduce(0, { $0 + readings[$1].worth }) else { continue }
      for rival in rivals.reversed() { readings.remove(at: rival) }
      readings.append(reading)
    }
    guard readings.contains(where: { $0.words.contains(where: Self.showsPrint) }) else { return PrintedText() }
    return Self.arranged(readings, in: whole.levels[0].size)
  }

  private func showsPrint(_ overview: LineFinder) throws -> Bool {
    let hasMoreDetail = photo.size.longSide > photo.working.size.longSide * 5 / 4
    if hasMoreDetail && Self.hasFinePrint(overview.lines) { return true }
    return try overview.lines.prefix(Self.mostTrials).contains { line in
      guard line.evidence >= Self.evidenceForTrial else { return false }
      guard hasMoreDetail, line.height < Self.smallHeight else { return try isReadable(line, of: overview) }
      let closer = try LineFinder(
        GreyBitmap(photo.largest.cutout(around: line.surroundings(in: photo.working.size)).bitmap))
      return try closer.lines.first.map { try $0.evidence >= Self.evidenceForTrial && isReadable($0, of: closer) }
        ?? false
    }
  }

  private static func hasFinePrint(_ lines: [PrintLine]) -> Bool {
    let small = lines.prefix(50).filter { $0.height < smallHeight && $0.evidence >= evidenceForReading }
    return small.contains { line in small.count { $0.isInOneBlock(with: line) } >= linesOfFinePrint }
  }

  private func isReadable(_ line: PrintLine, of finder: LineFinder) throws -> Bool {
    return try read(line, of: finder).words.contains {
      Self.variety(of: $0) >= 3 && $0.confidence >= Self.trialConfidence
    }
  }

  private func read(_ line: PrintLine, of finder: LineFinder) throws -> Reading {
    try cancellation.check()
    let strip = line.cutOut(from: finder.levels)
    let all = try tesseract.words(inLine: strip.pixels, size: strip.size)
    // An edge or a speck at the end of a line is often read as a sign of its own.
    func isSign(_ word: Tesseract.Word) -> Bool {
      Self.variety(of: word) == 0 && !word.text.contains(where: \.isCurrencySymbol)
    }
    let words = Array(all.drop(while: isSign).reversed().drop(while: isSign).reversed())
    return Reading(
      line: line, words: words.filter { $0.confidence >= Self.leastConfidence },
      isClean: words.allSatisfy { $0.confidence >= Self.sureConfidence })
  }

  /// Returns how many different letters and digits a word has. A Chinese, Japanese or Korean sign counts twice.
  private static func variety(of word: Tesseract.Word) -> Int {
    let signs = Set(word.text.lowercased().filter { $0.isLetter || $0.isNumber })
    return signs.count + signs.count { $0 >= "\u{3040}" }
  }

  /// Returns whether a line has only short words, such as a price, and those are beyond doubt.
  private static func isBrief(_ reading: Reading) -> Bool {
    reading.words.contains { variety(of: $0) >= 2 } && reading.words.allSatisfy { $0.confidence >= highConfidence }
  }

  /// Tesseract finds short words in anything, and often repeats one letter along a fence. It is seldom sure of a word
  /// with several different letters by chance.
  private static func showsPrint(_ word: Tesseract.Word) -> Bool {
    let variety = variety(of: word)
    return variety >= 3 && word.confidence >= (variety == 3 ? highConfidence : sureConfidence)
  }

  /// Puts the lines into reading order, and joins those that stand side by side.
  private static func arranged(_ readings: [Reading], in size: PixelSize) -> PrintedText {
    let slope = readings.max(on: \.line.length)?.line.slope ?? 0
    func depth(of line: PrintLine) -> Double { line.centre.y - slope * line.centre.x }
    var rows: [[Reading]] = []
    for reading in readings.sorted(on: { depth(of: $0.line) }) {
      if let first = rows.last?.first?.line, depth(of: reading.line) - depth(of: first) < first.height / 2 {
        rows[rows.count - 1].append(reading)
      } else {
        rows.append([reading])
      }
    }
    return PrintedText(
      lines: rows.map { row in
        row.sorted(on: \.line.centre.x).flatMap { reading in
          reading.words.map { PrintedText.Word($0.text, box: reading.line.box(ofColumns: $0.columns, in: size)) }
        }
      })
  }
}
