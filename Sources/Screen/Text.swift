import Basics
import CWidth

/// What one cell shows, or two for a wide character: a character with its combining marks.
package struct Glyph: Equatable, Sendable {
  package var text: String
  package var width: Int
}

extension StringProtocol {
  /// Terminals disagree on the width of joined emoji, so those are cut down to their first, on which all agree.
  package var glyphs: [Glyph] {
    var glyphs: [Glyph] = []
    var isJoined = false
    for scalar in unicodeScalars {
      defer { isJoined = scalar.value == 0x200D }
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

  /// With an ellipsis where it is too long: at the end, or at the start, as suits a path.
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

  /// Breaks at spaces, and inside a word only if it is longer than a line.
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
