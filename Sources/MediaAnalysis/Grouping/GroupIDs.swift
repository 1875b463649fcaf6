import Platform

/// Hands out IDs for groups, and never the same one twice.
struct GroupIDs {
  private var taken: Set<String>

  init(reserving reserved: some Sequence<String>) { taken = Set(reserved) }

  static func id(from seed: String) -> String { "p" + ShortID.derived(from: seed, length: 8) }

  mutating func claim(_ id: String) -> Bool { taken.insert(id).inserted }

  /// Returns a new ID. It is derived from the group's faces, so that the same group gets the same ID after a wipe or an
  /// undo.
  mutating func fresh(for members: [Int], in faces: FaceTable) -> String {
    var id = Self.id(from: members.lazy.map { faces.entries[$0].id }.min() ?? "")
    while !claim(id) { id = Self.id(from: id) }
    return id
  }

  /// Returns an ID for each cluster. Each earlier ID goes to the cluster that got most of its faces.
  static func inherit(by clusters: [[Int]], in faces: FaceTable) -> [String] {
    var claims: [(count: Int, id: String, cluster: Int)] = []
    for (cluster, members) in clusters.enumerated() {
      let first = faces.entries[members[0]].cluster
      if members.allSatisfy({ faces.entries[$0].cluster == first }) {
        if let first { claims.append((members.count, first, cluster)) }
        continue
      }
      var counts: [String: Int] = [:]
      for face in members {
        if let id = faces.entries[face].cluster { counts[id, default: 0] += 1 }
      }
      claims += counts.sorted { $0.key < $1.key }.map { ($0.value, $0.key, cluster) }
    }
    var ids = GroupIDs(reserving: [])
    var given = [String?](repeating: nil, count: clusters.count)
    for claim in claims.sorted(by: { $0.count > $1.count }) where given[claim.cluster] == nil {
      if ids.claim(claim.id) { given[claim.cluster] = claim.id }
    }
    return clusters.indices.map { given[$0] ?? ids.fresh(for: clusters[$0], in: faces) }
  }
}
