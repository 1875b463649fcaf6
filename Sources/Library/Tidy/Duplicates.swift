import Basics
import Model
import Platform

extension [FileDetails] {
  /// Groups the files by stack, with the best first in each. The stacks are in the order in which they first appear.
  func stacks() -> [[FileDetails]] {
    func key(of file: FileDetails) -> ItemID { file.item.stack?.best ?? file.item.id }
    // Among identical copies, the one with the most reliable date and the shortest name is taken for the original.
    func order(of file: FileDetails) -> (Int, Int, Int, Int, BytePath) {
      (
        file.item.stack?.rank ?? 0, file.item.pick == .discarded ? 1 : 0, file.dateSource?.rawValue ?? .max,
        file.item.path.name.bytes.count, file.item.path
      )
    }
    let stacks = Dictionary(grouping: self, by: key)
    return map(key).unique.map { stacks[$0, default: []].sorted { order(of: $0) < order(of: $1) } }
  }

  /// Sorts the files by a ranking. Identical copies come last, so that they do not fill the top.
  func sorted(by ranking: Ranking) -> [FileDetails] {
    let places = Dictionary(uniqueKeysWithValues: zip(ranking.items, 0...))
    let copies = Dictionary(grouping: stacks().joined(), by: \.item.id).sorted(on: {
      places[$0.key] ?? $0.key.rawValue + count
    })
    return copies.map { $0.value[0] } + copies.flatMap { $0.value.dropFirst() }
  }

  /// Returns the sets of duplicates. Only files that exist now count, and links to another of them do not. It blocks.
  /// - Parameter extras: The paths of the extras, each with the bytes that removing it would free.
  func duplicateSets(extras: [BytePath: Int], cancellation: Cancellation) throws -> [DuplicateSet] {
    try stacks().compactMap { stack in
      try cancellation.check()
      let present = stack.compactMap { file in
        (try? FileStatus(file.item.path, followingLinks: false)).map { (item: file.item, status: $0) }
      }
      var seen: Set<FileStatus.Identity> = []
      let files = present.filter {
        $0.status.kind == .file && $0.status.size == $0.item.fileSize && seen.insert($0.status.identity).inserted
      }
      guard files.count > 1 else { return nil }
      let paths = files.map(\.item.path)
      let own = paths.filter { extras[$0] != nil }
      return DuplicateSet(
        kind: files[0].item.stack?.kind ?? .copies, paths: paths.filter { extras[$0] == nil } + own, extras: own,
        extraBytes: own.compactMap { extras[$0] }.reduce(0, +))
    }
  }
}
