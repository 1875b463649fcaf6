import Basics
import Testing

@testable import Analyses
@testable import Inference

struct LineReadingTests {
  /// Each word is followed by a colon and its confidence.
  func reading(_ read: String) throws -> LineReading {
    let picture = GreyBitmap(size: PixelSize(width: 200, height: 40)) { pixels in
      for index in pixels.indices { pixels[index] = (12..<28).contains(index / 200) && index % 20 > 12 ? 0 : 255 }
    }
    let words = read.split(separator: " ").enumerated().map { index, word in
      Tesseract.Word(
        text: String(word.dropLast(3)), confidence: Double(word.suffix(2)) ?? 0, columns: index..<index + 1)
    }
    return LineReading(words, of: try #require(LineFinder(picture).lines.first))
  }

  @Test(arguments: [
    ("|:95 Total:91 dve:40 5:70 €:88 .:90", "Total 5 €"), ("北京:96 大:96 学:96 Gate:90", "北京大学 Gate"), ("BUS:93", "BUS"),
    ("BUS:85", nil), ("eeee:96 il:95", nil), ("Ramen:75", nil),
  ])
  func onlyWhatWasReadWithConfidenceIsKept(read: String, kept: String?) throws {
    let reading = try reading(read)
    #expect((reading.showsPrint ? reading.spacedWords.map(\.text).joined(separator: " ") : nil) == kept)
  }
}
