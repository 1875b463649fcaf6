import Basics
import Catalog
import Decisions

/// Keeps each discard with its file when the file is moved or renamed, and keeps it from applying to any other copy.
package struct DiscardFollower {
  /// A discard with the new path of its file, or with nil if the file is gone.
  private typealias Move = (discard: FileDiscard, path: BytePath?)

  package let stores: Stores

  package init(stores: Stores) {
    self.stores = stores
  }

  package func run() async throws {
    guard try await stores.decisions.read({ try $0.hasFileDiscards() }) else { return }
    try await stores.mirror.editing { lock in
      let (discards, folders, trashed) = try await stores.decisions.read {
        (try $0.allFileDiscards(), try $0.folders(), try $0.trashedPaths())
      }
      let (holders, offline) = try await stores.catalog.read {
        (try $0.discards.holders(of: discards.map(\.content).unique), Set(try $0.directories.offline().map(\.path)))
      }
      func isInReach(_ path: BytePath) -> Bool {
        folders.contains(where: path.isWithin) && !path.ancestors.contains(where: offline.contains)
      }
      let changes = Dictionary(grouping: discards, by: \.content).map { content, discards in
        Self.changes(to: discards, holders: holders[content, default: []], trashed: trashed, isInReach: isInReach)
      }
      guard changes.contains(where: { !$0.moves.isEmpty || !$0.additions.isEmpty }) else { return }
      try await stores.mirror.change(holding: lock) { editor in
        for move in changes.flatMap(\.moves) { try editor.move(move.discard, to: move.path) }
        for discard in changes.flatMap(\.additions) { try editor.add(discard) }
      }
    }
  }

  private static func changes(
    to discards: [FileDiscard], holders: [Holder], trashed: Set<BytePath>, isInReach: (BytePath) -> Bool
  ) -> (
    moves: [Move], additions: [FileDiscard]
  ) {
    let present = Set(holders.filter { !$0.isOffline }.map(\.path))
    guard !present.isEmpty else { return ([], []) }
    var newPaths = present.subtracting(discards.map(\.path))
    // A file on an offline disk counts as moved only if every online copy is at a new path, as when the disk is mounted
    // elsewhere.
    let haveAllGone = newPaths.count == present.count
    // A file in the trash keeps its discard for as long as undo may bring it back.
    let missing = discards.filter {
      !present.contains($0.path) && !trashed.contains($0.path) && (haveAllGone || isInReach($0.path))
    }
    let pairs = missing.flatMap { discard in
      newPaths.map { (discard: discard, path: $0, fit: fit(of: discard, at: $0)) }
    }
    var moves: [Move] = []
    var moved: Set<BytePath> = []
    for pair in pairs.sorted(by: { ($0.fit, $1.path) > ($1.fit, $0.path) })
    where newPaths.contains(pair.path) && moved.insert(pair.discard.path).inserted {
      newPaths.remove(pair.path)
      moves.append((pair.discard, pair.path))
    }
    // A discard whose file is gone is deleted. Otherwise it would apply to a new copy that is later put at that path.
    moves += missing.filter { !moved.contains($0.path) && isInReach($0.path) }.map { ($0, nil) }
    return (moves, newPaths.sorted().map { FileDiscard(content: discards[0].content, path: $0, state: .spared) })
  }

  /// Scores a path as the new location of a discard's file, by how many trailing components the two paths share. In a
  /// tie, the file is spared rather than discarded.
  private static func fit(of discard: FileDiscard, at path: BytePath) -> Int {
    2 * zip(discard.path.components.reversed(), path.components.reversed()).prefix(while: ==).count
      + (discard.state == .spared ? 1 : 0)
  }
}
