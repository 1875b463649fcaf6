import Basics
import Model

/// The tiles that the user has selected, in the order in which they were selected.
struct Selection<Element: Identifiable & Sendable>: Sendable where Element.ID: Sendable {
  private(set) var elements: [Element] = []
  /// Whether everything that is listed is selected, including what is not loaded.
  var isAll = false
  private var keys: Set<SelectionKey<Element.ID>> = []
  /// The selection that the last action took. It is restored if that action's dialog is cancelled.
  private var taken: (elements: [Element], isAll: Bool)?
  /// Whether the last action was `back`. A second one in a row clears the selection.
  private var isLeaving = false

  var isEmpty: Bool { elements.isEmpty && !isAll }
  var note: String { isAll ? "All selected · " : isEmpty ? "" : "\(elements.count.grouped) selected · " }

  func contains(_ element: Element) -> Bool { isAll || keys.contains(SelectionKey(element)) }

  mutating func add(_ more: some Sequence<Element>) {
    for element in more where keys.insert(SelectionKey(element)).inserted { elements.append(element) }
  }

  mutating func toggle(_ element: Element) {
    isAll = false
    if keys.remove(SelectionKey(element)) == nil {
      add([element])
    } else {
      elements.removeAll { SelectionKey($0) == SelectionKey(element) }
    }
  }

  /// Returns the selection for an action to work on, and clears it. If nothing is selected, it returns `current`.
  mutating func take(or current: Element?) -> [Element] {
    let before = self
    self = Selection()
    taken = (before.elements, before.isAll)
    return before.elements.isEmpty ? [current].compactMap { $0 } : before.elements
  }

  mutating func giveBack() {
    guard let taken else { return }
    add(taken.elements)
    isAll = taken.isAll
  }

  /// Call this before each action. Returns whether it is the second `back` in a row.
  mutating func begin(_ action: Action) -> Bool {
    let wasLeaving = isLeaving
    taken = nil
    isLeaving = action == .back && !isEmpty
    return wasLeaving && isLeaving
  }
}

/// Identifies a tile. It includes the path, because in a listing by folder each copy of an item has its own tile.
struct SelectionKey<ID: Hashable & Sendable>: Hashable, Sendable {
  let id: ID
  let path: BytePath?

  init(_ element: some Identifiable<ID>) {
    id = element.id
    path = (element as? Item)?.path
  }
}
