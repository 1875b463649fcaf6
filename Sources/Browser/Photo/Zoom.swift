import Basics
import Screen

/// The part of a picture that is in view.
struct Zoom: Sendable {
  private static let steps: [Action: (x: Double, y: Double)] = [
    .left: (-1, 0), .right: (1, 0), .up: (0, -1), .down: (0, 1),
  ]

  private var factor = 1.0
  var centre = (x: 0.5, y: 0.5)

  var isIn: Bool { factor > 1 }
  var note: String? { isIn ? "zoom \(Int(factor))×" : nil }

  /// Changes the factor for the action `zoom`, `larger` or `smaller`.
  mutating func change(by action: Action) {
    switch action {
    case .smaller: factor = max(1, factor / 2)
    case .zoom where factor >= 4: factor = 1
    default: factor = min(factor * 2, 16)
    }
  }

  /// Pans, and returns whether the action is one that pans.
  mutating func pan(_ action: Action, from region: Box) -> Bool {
    guard isIn, let step = Self.steps[action] else { return false }
    centre = (region.midX + step.x * region.width / 4, region.midY + step.y * region.height / 4)
    return true
  }

  /// Returns the part of the picture to show. When zoomed in, it has the proportions of the area.
  func region(of picture: PixelSize, in area: Rect, _ context: Context) -> Box {
    guard isIn else { return .whole }
    let fitted = context.fit(picture, in: area)
    let width = min(1, Double(area.width) / Double(max(fitted.width, 1)) / factor)
    let height = min(1, Double(area.height) / Double(max(fitted.height, 1)) / factor)
    return Box(midX: centre.x, midY: centre.y, width: width, height: height).moved(into: .whole)
  }
}
