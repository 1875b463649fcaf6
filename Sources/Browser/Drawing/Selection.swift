/// The tiles that the user has picked, in the order of picking.
struct Selection<Element: Identifiable & Sendable>: Sendable {
  private(set) var elements: [Element] = []

  var isEmpty: Bool { elements.isEmpty }
  var note: String { isEmpty ? "" : "\(elements.count) selected · " }

  func contains(_ element: Element) -> Bool { elements.contains { $0.id == element.id } }

  mutating func toggle(_ element: Element) {
    if contains(element) { elements.removeAll { $0.id == element.id } } else { elements.append(element) }
  }

  /// What an action works on: the selection, which it uses up, or else the tile under the cursor.
  mutating func take(or current: Element?) -> [Element] {
    defer { elements = [] }
    return isEmpty ? [current].compactMap { $0 } : elements
  }

  /// Returns whether there was anything to clear.
  mutating func clear() -> Bool { !take(or: nil).isEmpty }
}
