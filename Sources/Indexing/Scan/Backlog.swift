import Analyses
import Basics
import Catalog
import Model

/// An item that some analysis is due for, with just enough to order the work and estimate its time.
struct WaitingItem: Sendable {
  let id: ItemID
  let kind: Item.Kind
  let taken: LocalTime
  /// The work that `WorkModel` expects for the item.
  let work: Double
  let sizeClass: Int

  init(_ item: UnanalyzedItem, slowWork: [SlowWork], findsFaces: Bool) {
    id = item.id
    kind = item.kind
    taken = item.taken
    work = WorkModel.work(of: item, slowWork: slowWork, findsFaces: findsFaces)
    sizeClass = WorkModel.sizeClass(of: item.kind, size: item.size)
  }
}

/// What waits to be analyzed in one round. The reading fills it while the analysis takes from it, the newest first.
actor Backlog {
  /// One queue for each kind, with its newest item last.
  private var queues: [Item.Kind: [WaitingItem]] = [:]
  private var unsorted: Set<Item.Kind> = []
  /// Whether every file has been read, so that no more will come.
  private(set) var isComplete = false

  func add(_ items: [WaitingItem]) {
    for item in items {
      queues[item.kind, default: []].append(item)
      unsorted.insert(item.kind)
    }
  }

  func complete() { isComplete = true }

  /// Returns the newest item that takes no more than this work.
  func newest(_ kind: Item.Kind, within work: Double = .infinity) -> WaitingItem? {
    indexOfNewest(kind, within: work).flatMap { queues[kind]?[$0] }
  }

  /// Removes and returns the item that `newest` would return.
  func take(_ kind: Item.Kind, within work: Double = .infinity) -> WaitingItem? {
    indexOfNewest(kind, within: work).flatMap { queues[kind]?.remove(at: $0) }
  }

  private func indexOfNewest(_ kind: Item.Kind, within work: Double) -> Int? {
    if unsorted.remove(kind) != nil { queues[kind]?.sort { ($0.taken, $1.id) < ($1.taken, $0.id) } }
    return queues[kind]?.lastIndex { $0.work <= work }
  }
}
