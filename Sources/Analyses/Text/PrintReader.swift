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
  /// The `evidence` that a line needs to be tried at the first look, and once the photo is known to have print.
  private static let evidenceForTrial = 3.6
  private static let evidenceForReading = 1.5
  /// The `evidence` from which a line that was not read at all gets a second try.
  private static let evidenceForRetry = 8.0
  private static let mostTrials = 3
  private static let mostLines = 1000
  /// The lines come with the most convincing first. The rest are left after this many in a row that are no print,
  /// and one more for each line that was read.
  private static let mostFailures = 12
  /// A line that is lower than this many pixels is tried in a larger picture, if the file has one.
  private static let smallHeight = 10.0
  /// So many small lines with the same slant are fine print, even if they cannot be read before a closer look.
  private static let linesOfFinePrint = 5
  private static let flatShareOfScreenshot = 0.4
  /// A photo with print is decoded with about this many pixels, if it has them.
  private static let fullPixelCount = 12_000_000.0
  /// The `promise` from which a line is cut out again in another way, and from which a closer look is worth its time.
  private static let promiseForRetry = 40.0
  private static let promiseForCloserLook = 68.0

  let photo: DecodedPhoto
  let cancellation: Cancellation
  let tesseract: Tesseract

  /// Blocks.
  func read() throws -> PrintedText {
    let overview = LineFinder(GreyBitmap(photo.working))
    guard try seemsToHavePrint(overview) || seemsToBeFineScreenshot(overview) else { return PrintedText() }
    let scale = min((Self.fullPixelCount / Double(photo.size.pixelCount)).squareRoot(), 1)
    try photo.lookCloser(longSide: photo.size.scaled(by: scale).longSide)
    for finder in photo.largest.size == photo.working.size ? [overview] : [try linesOfLargest(), overview] {
      let readings = try readAll(of: finder)
      if readings.contains(where: \.showsPrint) { return Self.arranged(readings, in: finder.levels[0].size) }
    }
    return PrintedText()
  }

  private func linesOfLargest() throws -> LineFinder {
    try LineFinder(GreyBitmap(photo.largest.cutout(around: .whole).bitmap))
  }

  private var hasMoreDetail: Bool { photo.size.longSide > photo.working.size.longSide * 5 / 4 }

  /// The print of a large screen is two pixels high in the overview, and leaves no lines there.
  private func seemsToBeFineScreenshot(_ overview: LineFinder) throws -> Bool {
    guard hasMoreDetail, overview.flatShare >= Self.flatShareOfScreenshot else { return false }
    return try Self.hasFinePrint(linesOfLargest().lines)
  }

  private func seemsToHavePrint(_ overview: LineFinder) throws -> Bool {
    if hasMoreDetail && Self.hasFinePrint(overview.lines) { return true }
    func isReadable(_ line: PrintLine?, of finder: LineFinder) throws -> Bool {
      guard let line, line.evidence >= Self.evidenceForTrial else { return false }
      return try read(line, of: finder).promise >= Self.promiseForCloserLook
    }
    return try overview.lines.prefix(Self.mostTrials).contains { line in
      guard hasMoreDetail, line.height < Self.smallHeight, line.evidence >= Self.evidenceForTrial else {
        return try isReadable(line, of: overview)
      }
      let surroundings = try photo.largest.cutout(around: line.surroundings(in: photo.working.size))
      let closer = LineFinder(GreyBitmap(surroundings.bitmap))
      return try isReadable(closer.lines.first, of: closer)
    }
  }

  private static func hasFinePrint(_ lines: [PrintLine]) -> Bool {
    let small = lines.filter { $0.height < smallHeight && $0.evidence >= evidenceForReading }.prefix(
      10 * linesOfFinePrint)
    return small.contains { line in small.count { $0.isInOneBlock(with: line) } >= linesOfFinePrint }
  }

  private func readAll(of finder: LineFinder) throws -> [LineReading] {
    var readings: [LineReading] = []
    var failures = 0
    for line in finder.lines.prefix(Self.mostLines) where line.evidence >= Self.evidenceForReading {
      guard failures < Self.mostFailures + readings.count else { break }
      // A line is found again in the smaller copies of the picture, which gives a doubtful reading another chance.
      let rivals = readings.filter { line.overlaps($0.line) }
      let cleanShare = rivals.filter(\.isClean).reduce(0) { $0 + line.share(coveredBy: $1.line) }
      guard cleanShare < 0.8, case let reading = try read(line, of: finder) else { continue }
      if rivals.isEmpty { failures = reading.isPrintAmongOthers ? 0 : failures + 1 }
      guard reading.isPrintAmongOthers, reading.worth > rivals.map(\.worth).reduce(0, +) else { continue }
      readings.removeAll { line.overlaps($0.line) }
      readings.append(reading)
    }
    return readings
  }

  /// Tesseract's confidence in a line swings widely with its size and margins, so a near miss gets a second try.
  private func read(_ line: PrintLine, of finder: LineFinder) throws -> LineReading {
    func read(_ line: PrintLine) throws -> LineReading {
      try cancellation.check()
      let strip = line.cutOut(from: finder.levels)
      return LineReading(try tesseract.words(inLine: strip.pixels, size: strip.size), of: line)
    }
    let first = try read(line)
    let isNearMiss = first.promise >= Self.promiseForRetry || line.evidence >= Self.evidenceForRetry
    guard first.showsPrint ? first.hasLostWord : isNearMiss else { return first }
    var tighter = line
    tighter.framing = .tight
    let second = try read(tighter)
    return second.isBetter(than: first) ? second : first
  }

  /// Puts the lines into reading order, and joins those that stand side by side.
  private static func arranged(_ readings: [LineReading], in size: PixelSize) -> PrintedText {
    let slope = readings.max(on: \.line.length)?.line.slope ?? 0
    func depth(of line: PrintLine) -> Double { line.centre.y - slope * line.centre.x }
    var rows: [[LineReading]] = []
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
          reading.spacedWords.map { PrintedText.Word($0.text, box: reading.line.box(ofColumns: $0.columns, in: size)) }
        }
      })
  }
}
