extension Int {
  package var twoDigits: String { self < 10 ? "0\(self)" : "\(self)" }

  /// The number as in “2nd” or “11th”.
  package var ordinal: String {
    "\(self)" + ((11...13).contains(self % 100) ? "th" : [1: "st", 2: "nd", 3: "rd"][self % 10] ?? "th")
  }

  /// The number with commas between the thousands.
  package var grouped: String {
    self < 1000 ? "\(self)" : (self / 1000).grouped + "," + String(1000 + self % 1000).dropFirst()
  }

  package func counted(_ singular: String, _ plural: String? = nil) -> String {
    "\(grouped) \(self == 1 ? singular : plural ?? singular + "s")"
  }

  package var asByteSize: String {
    for (unit, name) in [(1_000_000_000, "GB"), (1_000_000, "MB")] where self >= unit {
      return "\(self / unit).\(self % unit * 10 / unit) \(name)"
    }
    return self >= 1000 ? "\(self / 1000) kB" : counted("byte")
  }
}

extension String {
  /// The text with a replacement for every character that a terminal would obey, or that reorders the text around it.
  package var printable: String {
    String(String.UnicodeScalarView(unicodeScalars.map { $0.isControlling ? "\u{FFFD}" : $0 }))
  }

  package var trimmed: String {
    String(drop(while: \.isWhitespace).reversed().drop(while: \.isWhitespace).reversed())
  }

  /// A typed name such as “Page_Up” or “page up” in its standard spelling, “page-up”.
  package var hyphenated: String { lowercased().split { $0.isWhitespace || "-_".contains($0) }.joined(separator: "-") }

  package var sentenceCased: String { prefix(1).uppercased() + dropFirst() }
}

extension Unicode.Scalar {
  package var isControlling: Bool {
    switch value {
    case 0..<0x20, 0x7F..<0xA0, 0x2028...0x202E, 0x2066...0x2069: true
    default: false
    }
  }
}

extension [String] {
  /// Returns the first few strings as a list in prose with at most this many parts, such as “a, b and 3 more”.
  package func abridged(to most: Int = 3) -> String {
    (count <= most ? self : prefix(most - 1) + ["\((count - most + 1).grouped) more"]).listed
  }

  /// The strings as a list in prose, such as “a, b and c”.
  package var listed: String {
    guard let last, count > 1 else { return joined() }
    return dropLast().joined(separator: ", ") + " and " + last
  }
}
