import Basics
import Foundation

/// Writes titles and captions on a film's frames.
///
/// It uses FFmpeg's `subtitles` filter, which breaks lines, joins letters, and takes each letter from a font that has
/// it. The `drawtext` filter has one font for a whole text, and draws boxes for the rest.
enum Lettering {
  /// A longer word is broken, as a sentence in a script without spaces must be.
  private static let longestWord = 20
  /// The width of a letter as a share of the type's size, for Latin script and for East Asian script.
  private static let letterWidth = (narrow: 0.6, wide: 0.9)

  /// Returns the frame with a title in its middle.
  static func titled(_ frame: RawFrame, _ title: String, size: PixelSize) throws -> RawFrame {
    let words = title.split(whereSeparator: \.isWhitespace).flatMap { Array($0).chunks(of: longestWord) }
    let widths = words.map { word in
      word.reduce(0) {
        $0 + ($1.unicodeScalars.contains { $0.value >= 0x2E80 } ? letterWidth.wide : letterWidth.narrow)
      }
    }
    let fittingAcross = 0.85 * Double(size.width) / (widths.max() ?? 1)
    let fittingDown = (0.3 * Double(size.pixelCount) / max(widths.reduce(0, +), 1)).squareRoot()
    let typeSize = min(Double(size.shortSide) / 7, fittingAcross, fittingDown)
    return try write(
      words.map { String($0) }.joined(separator: " "), on: frame, size: size, typeSize: typeSize, isCaption: false)
  }

  /// Returns the frame with a short line on a dark box near its bottom.
  static func captioned(_ frame: RawFrame, _ caption: String, size: PixelSize) throws -> RawFrame {
    caption.isEmpty
      ? frame : try write(caption, on: frame, size: size, typeSize: Double(size.height) / 18, isCaption: true)
  }

  private static func write(_ text: String, on frame: RawFrame, size: PixelSize, typeSize: Double, isCaption: Bool)
    throws -> RawFrame
  {
    // In this format a brace begins a command, and a backslash an escape. A word joiner after a backslash cannot be
    // seen, and keeps it from forming one with the next letter.
    let literal = text.printable.unicodeScalars.map { ["\\": "\\\u{2060}", "{": "\\{", "}": "\\}"][$0] ?? String($0) }
      .joined()
    let border = isCaption ? "3,\(Int(typeSize / 6)),2" : "1,0,5"
    let margin = size.shortSide / 20
    let script = """
      [Script Info]
      ScriptType: v4.00+
      PlayResX: \(size.width)
      PlayResY: \(size.height)

      [V4+ Styles]
      Format: Name, Fontname, Fontsize, PrimaryColour, OutlineColour, BorderStyle, Outline, Alignment, MarginL, MarginR, MarginV, Encoding
      Style: Default,sans-serif,\(max(4, Int(typeSize))),&H00FFFFFF,&H60000000,\(border),\(margin),\(margin),\(margin),-1

      [Events]
      Format: Layer, Start, End, Style, Text
      Dialogue: 0,0:00:00.00,0:00:01.00,Default,\(literal)

      """
    // The script is passed as an address that holds it, so that no file is written.
    let filter = Filter(
      "subtitles", texts: ["filename": "data:text/plain;base64," + Data(script.utf8).base64EncodedString()])
    let written = try FilterGraph.apply([filter], to: frame)
    guard !written.hasBrightness(of: frame) else {
      throw Problem("“\(text)” cannot be written into the film, since no font that has its letters is installed")
    }
    return written
  }
}
