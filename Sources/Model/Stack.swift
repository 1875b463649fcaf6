import Basics

package enum StackKind: String, Sendable {
  /// One picture, resized, recompressed, retouched or cropped.
  case copies
  /// Near shots that were taken seconds apart, with any copies of them.
  case burst
}

/// An item's place among those that are shown as one.
package struct StackMembership: Equatable, Sendable {
  /// It stands for the stack.
  package let best: ItemID
  package let kind: StackKind
  package let size: Int
  /// 0 for the best.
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
  /// The best first.
  package let paths: [BytePath]
  /// Those that are safe to delete unseen.
  package let extras: [BytePath]
  /// What the extras and their companions take on the disk.
  package let extraBytes: Int

  package init(kind: StackKind, paths: [BytePath], extras: [BytePath], extraBytes: Int) {
    self.kind = kind
    self.paths = paths
    self.extras = extras
    self.extraBytes = extraBytes
  }
}
