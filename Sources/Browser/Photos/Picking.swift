import Model

extension Action {
  static let ratings: [Action] = [.rate0, .rate1, .rate2, .rate3, .rate4, .rate5]

  /// The change that this action makes to a pick, or nil if it makes none.
  fileprivate var pickChange: PickChange? {
    switch self {
    case .favourite: .toggle(.favourite)
    case .discard: .toggle(.discarded)
    case .addStar: .addStar
    default: Self.ratings.firstIndex(of: self).map(PickChange.rate)
    }
  }
}

extension Context {
  /// Returns whether the cursor moves on. It stays after adding one star, since more may follow.
  fileprivate func movesOn(after change: PickChange) -> Bool { advances && change != .addStar }

  /// Performs a picking action on a page that shows one item at a time. Returns nil for any other action.
  func pick(_ action: Action, of item: Item, movingOn moveOn: () -> Void) -> [Intent]? {
    let set = ItemSet.shown([item])
    if action == .addToAlbum { return [.show(AlbumDialog(adding: set, count: 1, self))] }
    guard let change = action.pickChange else { return nil }
    if movesOn(after: change) { moveOn() }
    return [.correct(.pick(set, change))]
  }
}

extension Item {
  /// The signs for the item's picks. Each has its own shape, so that none depends on colour.
  var pickSigns: [Span] {
    let sign = pick.map { $0 == .favourite ? Span("♥", .selected) : Span("✗", .error) }
    let stars = rating.map { Span(String(repeating: "★", count: $0), .highlight) }
    return [sign, stars].compactMap { $0 }
  }

  /// The item's picks as text for the status line, or nil if it has none.
  var pickText: String? {
    let words = [
      pick.map { $0 == .favourite ? "♥" : "✗ discarded" }, rating.map { String(repeating: "★", count: $0) },
      visibility == .shown ? nil : "\(visibility)",
    ].compactMap { $0 }
    return words.isEmpty ? nil : words.joined(separator: " ")
  }
}

extension GridPage where Element == Item {
  /// Returns the selection and clears it. If nothing is selected, it returns the item under the cursor.
  mutating func takeSet(of list: ItemList) -> (set: ItemSet, count: Int) {
    let isAll = grid.selection.isAll
    let chosen = takeChosen()
    return isAll ? (.listing(list.listing), list.count) : (.shown(chosen), chosen.count)
  }

  /// Opens the export dialog, and clears the selection.
  mutating func export(_ list: ItemList, from current: Item, named name: String?, _ context: Context) -> Intent {
    let dialog = ExportDialog(selection: grid.selection, current: current, list: list, name: name, context)
    _ = takeChosen()
    return .show(dialog)
  }

  /// Performs a picking action on the selection. Returns nil for any other action.
  mutating func pick(_ action: Action, in list: ItemList, _ context: Context) -> [Intent]? {
    if action == .addToAlbum {
      let (set, count) = takeSet(of: list)
      return [.show(AlbumDialog(adding: set, count: count, context))]
    }
    guard let change = action.pickChange else { return nil }
    let movesOn = grid.selection.isEmpty && context.movesOn(after: change)
    let set = takeSet(of: list).set
    if movesOn { _ = grid.move(.right, layout(context)) }
    return [.correct(.pick(set, change))]
  }
}
