import Basics
import CWidth

/// A character with its combining marks. It fills one cell, or two if it is wide.
package struct Glyph: Equatable, Sendable {
  package var text: String
  package var width: Int
}

private let zeroWidthJoiner: Unicode.Scalar = "\u{200D}"

extension StringProtocol {
  /// The text as terminal cells show it. Terminals disagree on the width of joined emoji, so only the first emoji of
  /// such a sequence is kept.
  package var glyphs: [Glyph] {
    var glyphs: [Glyph] = []
    var isJoined = false
    for scalar in unicodeScalars {
      defer { isJoined = scalar == zeroWidthJoiner }
      if (0x20..<0x7F).contains(scalar.value) {
        glyphs.append(Glyph(text: String(scalar), width: 1))
        continue
      }
      let properties = scalar.properties
      if properties.isDefaultIgnorableCodePoint && !scalar.isControlling { continue }
      if !glyphs.isEmpty && (properties.isEmojiModifier || (isJoined && properties.isEmoji)) { continue }
      let width = scalar.isControlling ? -1 : Int(likeness_column_width(scalar.value))
      if width != 0 {
        glyphs.append(width > 0 ? Glyph(text: String(scalar), width: width) : Glyph(text: "\u{FFFD}", width: 1))
      } else if let last = glyphs.last, last.text.unicodeScalars.count < 4 {
        glyphs[glyphs.count - 1].text.unicodeScalars.append(scalar)
      }
    }
    return glyphs
  }

  package var columns: Int { glyphs.reduce(0) { $0 + $1.width } }

  /// Shortens text that is too long, with an ellipsis at the end. With `keepingEnd` the start is cut, which suits a
  /// path.
  package func truncated(to width: Int, keepingEnd: Bool = false) -> String {
    guard columns > width else { return String(self) }
    var room = width - 1
    let kept = (keepingEnd ? glyphs.reversed() : glyphs).prefix { glyph in
      room -= glyph.width
      return room >= 0
    }
    let text = (keepingEnd ? kept.reversed() : Array(kept)).map(\.text).joined()
    return width < 1 ? "" : keepingEnd ? "…" + text : text + "…"
  }

  package func padded(to width: Int) -> String { self + String(repeating: " ", count: Swift.max(0, width - columns)) }

  /// Breaks the text into lines at spaces. A word is broken only if it is longer than a line.
  package func wrapped(to width: Int) -> [String] {
    var lines: [String] = []
    var used = width
    for word in split(separator: " ") {
      let fits = used + 1 + word.columns <= width
      if fits { lines[lines.count - 1] += " " } else { lines.append("") }
      used = fits ? used + 1 : 0
      for glyph in word.glyphs {
        if used + glyph.width > width && used > 0 {
          lines.append("")
          used = 0
        }
        lines[lines.count - 1] += glyph.text
        used += glyph.width
      }
    }
    return lines
  }
}
