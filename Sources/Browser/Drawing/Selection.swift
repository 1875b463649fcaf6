import Basics
import Model

/// The tiles that the user has picked, in the order of picking.
struct Selection<Element: Identifiable & Sendable>: Sendable where Element.ID: Sendable {
  private(set) var elements: [Element] = []
  /// Everything that is listed, whether it is loaded or not.
  var isAll = false
  private var keys: Set<SelectionKey<Element.ID>> = []
  /// What the last action used up, in case its question is cancelled.
  private var taken: (elements: [Element], isAll: Bool)?
  /// Whether the last action was a step back, so that another clears it.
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

  /// What an action works on: the selection, which it uses up, or else the tile under the cursor.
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

  /// Comes before each action. Returns whether this step back is the second in a row.
  mutating func begin(_ action: Action) -> Bool {
    let wasLeaving = isLeaving
    taken = nil
    isLeaving = action == .back && !isEmpty
    return wasLeaving && isLeaving
  }
}

/// By folder, each copy of an item is a tile of its own.
struct SelectionKey<ID: Hashable & Sendable>: Hashable, Sendable {
  let id: ID
  let path: BytePath?

  init(_ element: some Identifiable<ID>) {
    id = element.id
    path = (element as? Item)?.path
  }
}
