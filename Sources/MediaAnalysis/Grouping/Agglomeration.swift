/// Merges groups of faces, the most alike first, until no two reach the threshold.
///
/// Groups are compared by their means, never by their closest faces, so a few faces in between cannot chain two
/// people together.
struct Agglomeration {
  private static let neighbours = 10

  private let faces: FaceTable
  private let thresholds: GroupingThresholds
  private let centroids: Centroids
  private var members: [[Int]]
  /// The group of each face, or -1 if it is in none.
  private var groupOfFace: [Int32]

  /// Merges groups, and returns the result. The first `settled` groups have already been compared with each other.
  static func run(
    _ groups: [[Int]], settled: Int = 0, faces: FaceTable, thresholds: GroupingThresholds, search: NeighbourSearch
  ) throws -> [[Int]] {
    var state = Agglomeration(
      faces: faces, thresholds: thresholds, centroids: Centroids(of: groups, in: faces, thresholds: thresholds),
      members: groups, groupOfFace: Array(repeating: -1, count: faces.count))
    var changed = Array(settled..<groups.count)
    var isFirstRound = true
    // A merge moves a mean, which may bring new neighbours within reach.
    while !changed.isEmpty {
      let centroids = state.centroids
      changed = state.merge(
        along: try search.neighbours(
          from: changed, of: centroids, to: centroids, limit: neighbours, floor: thresholds.merge,
          onlyEarlier: isFirstRound)
      )
      isFirstRound = false
    }
    return state.members.map { $0.sorted() }
  }

  /// Merges neighbouring groups. Returns the new numbers of the groups that grew.
  private mutating func merge(along neighbours: consuming [Neighbour]) -> [Int] {
    for (group, faces) in members.enumerated() {
      for face in faces { groupOfFace[face] = Int32(group) }
    }
    // Group numbers become stale as groups merge, but `groupOfFace` stays current. So each group is tracked through one
    // of its faces.
    let representatives = members.map { $0[0] }
    var grew = [Bool](repeating: false, count: members.count)
    var refused: Set<SIMD2<Int>> = []
    var heap = NeighbourHeap(neighbours)
    while var neighbour = heap.best {
      let one = Int(groupOfFace[representatives[Int(neighbour.from)]])
      let other = Int(groupOfFace[representatives[Int(neighbour.to)]])
      let affinity = one == other ? -1 : centroids.affinity(one, to: other)
      if affinity >= thresholds.merge && affinity < neighbour.score - 0.005 {
        neighbour.score = affinity
        heap.replaceBest(with: neighbour)
        continue
      }
      heap.removeBest()
      let (small, large) = (members[one].count, other) < (members[other].count, one) ? (one, other) : (other, one)
      guard affinity >= thresholds.merge, !refused.contains([small, large]) else { continue }
      if faces.areSeenTogether(members[small], { groupOfFace[$0] == large }) {
        refused.insert([small, large])
        continue
      }
      centroids.absorb(small, into: large)
      for face in members[small] { groupOfFace[face] = Int32(large) }
      let moved = members[small]
      members[large] += moved
      members[small] = []
      grew[large] = true
    }
    let kept = members.indices.filter { !members[$0].isEmpty }
    centroids.keep(kept)
    members.removeAll(where: \.isEmpty)
    return kept.indices.filter { grew[kept[$0]] }
  }
}

extension FaceTable {
  /// Returns whether `group` appears beside the other faces too often to be the same person. One photo among many is no
  /// proof, since it may show a mirror.
  func areSeenTogether(_ group: [Int], _ isOther: (Int) -> Bool) -> Bool {
    group.count(where: { hasCompanion($0, where: isOther) }) * 20 >= group.count
  }
}
