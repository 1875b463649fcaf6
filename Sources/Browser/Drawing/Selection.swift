import Basics

/// The tiles that the user has picked, in the order of picking.
struct Selection<Element: Identifiable & Sendable>: Sendable where Element.ID: Sendable {
  private(set) var elements: [Element] = []
  private var ids: Set<Element.ID> = []

  var isEmpty: Bool { elements.isEmpty }
  var note: String { isEmpty ? "" : "\(elements.count.grouped) selected · " }

  func contains(_ element: Element) -> Bool { ids.contains(element.id) }

  mutating func add(_ more: some Sequence<Element>) {
    for element in more where ids.insert(element.id).inserted { elements.append(element) }
  }

  mutating func toggle(_ element: Element) {
    if ids.remove(element.id) == nil { add([element]) } else { elements.removeAll { $0.id == element.id } }
  }

  /// What an action works on: the selection, which it uses up, or else the tile under the cursor.
  mutating func take(or current: Element?) -> [Element] {
    defer { self = Selection() }
    return isEmpty ? [current].compactMap { $0 } : elements
  }

  /// Returns whether there was anything to clear.
  mutating func clear() -> Bool { !take(or: nil).isEmpty }
}
