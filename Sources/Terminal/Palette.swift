import CCurses
import CTerminfo
import Screen

/// Gives curses a colour pair for each style. Pictures use no pairs, so only the few styles of a theme need them.
struct Palette {
  private let depth: ColourDepth
  private var pairs: [[Colour]: Int16] = [:]

  init(depth: ColourDepth) { self.depth = depth }

  mutating func apply(_ style: Style, extra: attr_t = 0) {
    let names: [(Style.Attributes, attr_t)] = [
      (.bold, likeness_bold), (.dim, likeness_dim), (.italic, likeness_italic), (.underline, likeness_underline),
      (.reverse, likeness_reverse),
    ]
    let attributes = names.reduce(extra) { $0 | (style.attributes.contains($1.0) ? $1.1 : 0) }
    wattr_set(likeness_window(), attributes, pair(for: style), nil)
  }

  private mutating func pair(for style: Style) -> Int16 {
    guard depth != .off, has_colors() else { return 0 }
    if let pair = pairs[[style.foreground, style.background]] { return pair }
    guard pairs.count + 1 < min(likeness_pair_count(), 255) else { return 0 }
    let pair = Int16(pairs.count + 1)
    init_extended_pair(Int32(pair), number(for: style.foreground), number(for: style.background))
    pairs[[style.foreground, style.background]] = pair
    return pair
  }

  private func number(for colour: Colour) -> Int32 {
    // There are fewer colours than we described if curses ignores the TERMINFO variable, as some builds do for root.
    let available = Int(likeness_colour_count())
    switch colour {
    case .rgb(let red, let green, let blue) where depth == .truecolor && available > 1 << 24:
      return likeness_first_rgb_colour + (Int32(red) << 16 | Int32(green) << 8 | Int32(blue))
    case .rgb(let red, let green, let blue) where depth != .basic && available >= 256:
      return Int32(Colour.nearestIndex(red, green, blue))
    case .indexed(let index) where depth != .basic && available >= 256: return Int32(index)
    default: return colour.basicIndex.map { Int32($0 % max(available, 1)) } ?? -1
    }
  }
}

extension Style {
  /// Returns the escape sequence that selects this style, for text that does not go through curses.
  func sequence(depth: ColourDepth) -> String {
    let codes: [(Attributes, Int)] = [(.bold, 1), (.dim, 2), (.italic, 3), (.underline, 4), (.reverse, 7)]
    let colours = [(foreground, 30), (background, 40)].compactMap { colour, base -> String? in
      switch colour {
      case _ where depth == .off: nil
      case .rgb(let red, let green, let blue) where depth == .truecolor: "\(base + 8);2;\(red);\(green);\(blue)"
      case .rgb(let red, let green, let blue) where depth == .indexed:
        "\(base + 8);5;\(Colour.nearestIndex(red, green, blue))"
      case .indexed(let index) where depth != .basic: "\(base + 8);5;\(index)"
      default: colour.basicIndex.map { "\(base + $0 % 8)" }
      }
    }
    return "\u{1B}["
      + (["0"] + codes.filter { attributes.contains($0.0) }.map { "\($0.1)" } + colours).joined(separator: ";") + "m"
  }
}

extension Colour {
  /// The closest of the sixteen basic colours, by hue. A grey has no safe match, so it gets the terminal's default
  /// colour.
  fileprivate var basicIndex: Int? {
    switch self {
    case .standard: return nil
    case .indexed(let index): return index < 16 ? Int(index) : nil
    case .rgb(let red, let green, let blue):
      let low = Int(min(red, green, blue))
      let high = Int(max(red, green, blue))
      guard high - low > 48 else { return nil }
      return zip([red, green, blue], [1, 2, 4]).reduce(0) { $0 + (Int($1.0) * 2 > low + high ? $1.1 : 0) }
    }
  }

  /// Returns the index of the closest colour in the terminal's 6×6×6 colour cube or on its grey ramp.
  fileprivate static func nearestIndex(_ red: UInt8, _ green: UInt8, _ blue: UInt8) -> Int {
    let levels = [0, 95, 135, 175, 215, 255]
    func distance(_ index: Int) -> Int {
      let step = index - 16
      let channels =
        index >= 232
        ? Array(repeating: 8 + (index - 232) * 10, count: 3) : [step / 36, step / 6 % 6, step % 6].map { levels[$0] }
      return zip(channels, [red, green, blue]).reduce(0) { $0 + ($1.0 - Int($1.1)) * ($1.0 - Int($1.1)) }
    }
    return (16...255).min { distance($0) < distance($1) } ?? 16
  }
}
