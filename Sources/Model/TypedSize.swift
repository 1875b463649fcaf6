/// Parses file sizes as they are typed in a query. A kilobyte is a thousand bytes, as it is everywhere on the screen.
enum TypedSize {
  private static let units: [String: Double] = [
    "": 1, "b": 1, "k": 1e3, "kb": 1e3, "m": 1e6, "mb": 1e6, "g": 1e9, "gb": 1e9, "t": 1e12, "tb": 1e12,
    "kib": 0x1p10, "mib": 0x1p20, "gib": 0x1p30, "tib": 0x1p40,
  ]

  /// Returns a range of bytes. The text may have one of these forms:
  /// - Two sizes with `..` between them, either of which may be left out.
  /// - A size after `>` or `<`.
  /// - One size, which matches every size that begins with the same digits.
  static func range(_ typed: Substring) -> ClosedRange<Int>? {
    let text = typed.lowercased().filter { !$0.isWhitespace }
    if text.hasPrefix(">") { return size(text.trimmingPrefix(/>=?/)).map { $0.bytes...Int.max } }
    if text.hasPrefix("<") { return size(text.trimmingPrefix(/<=?/)).map { 0...$0.bytes } }
    let sides = text.split(separator: "..", maxSplits: 1, omittingEmptySubsequences: false)
    guard sides.count == 2 else { return size(text[...]).map { $0.bytes...$0.bytes + max($0.lastDigit, 1) - 1 } }
    let unit = sides[0].last?.isLetter == true ? "" : String(sides[1].filter(\.isLetter))
    guard text != "..", let from = sides[0].isEmpty ? 0 : size(sides[0] + unit)?.bytes,
      let to = sides[1].isEmpty ? Int.max : size(sides[1])?.bytes, from <= to
    else { return nil }
    return from...to
  }

  /// Returns a size, and how many bytes its last digit is worth. A comma before three digits groups thousands, and any
  /// other comma is a decimal point.
  private static func size(_ text: Substring) -> (bytes: Int, lastDigit: Int)? {
    let plain = String(text).replacing(/,([0-9]{3})/) { $0.1 }.replacing(",", with: ".")
    guard let match = plain.wholeMatch(of: /([0-9]{1,15}(?:\.([0-9]{1,6}))?)([a-z]*)/), let number = Double(match.1),
      let unit = units[String(match.3)], number * unit < 1e18
    else { return nil }
    return (Int((number * unit).rounded()), Int((match.2 ?? "").reduce(unit) { worth, _ in worth / 10 }))
  }
}
