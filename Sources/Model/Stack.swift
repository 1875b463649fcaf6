import Basics

/// What the items of a stack have in common.
package enum StackKind: String, Sendable {
  /// One picture, resized, recompressed, retouched or cropped.
  case copies
  /// Near shots that were taken seconds apart, with any copies of them.
  case burst
}

/// An item's position in a stack, which is a set of items that are shown as one.
package struct StackMembership: Equatable, Sendable {
  /// The item that represents the stack.
  package let best: ItemID
  package let kind: StackKind
  package let size: Int
  /// The item's rank in the stack, where the best has 0.
  package let rank: Int

  package init(best: ItemID, kind: StackKind, size: Int, rank: Int) {
    self.best = best
    self.kind = kind
    self.size = size
    self.rank = rank
  }

  package var title: String { kind == .burst ? "a burst of \(size.grouped)" : size.counted("copy", "copies") }
}

/// The files of a stack, or identical copies of one file.
package struct DuplicateSet: Equatable, Sendable {
  package let kind: StackKind
  /// The files, starting with the best.
  package let paths: [BytePath]
  /// The files that are safe to delete without looking at them.
  package let extras: [BytePath]
  /// The disk space that the extras and their companions take.
  package let extraBytes: Int

  package init(kind: StackKind, paths: [BytePath], extras: [BytePath], extraBytes: Int) {
    self.kind = kind
    self.paths = paths
    self.extras = extras
    self.extraBytes = extraBytes
  }
}
