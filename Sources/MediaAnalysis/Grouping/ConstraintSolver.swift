import Basics

/// Turns clusters into entities that obey the caller's constraints.
struct ConstraintSolver {
  private static let free = -1
  private static let isolated = -2

  private let faces: FaceTable
  private let constraints: FaceGroupAnalyzer.Constraints
  private let thresholds: GroupingThresholds
  private let search: NeighbourSearch
  /// For each face, the number of the constraint group that it must be in, or else `free` or `isolated`.
  private var required: [Int]
  /// For each face that has any, the groups that it must not join.
  private var exclusions: [Int: Set<Int>] = [:]
  /// For two named groups, the faces that must be in the first and are excluded from the second.
  private var answered: [SIMD2<Int>: [Int]] = [:]

  init(
    faces: FaceTable, constraints: FaceGroupAnalyzer.Constraints, thresholds: GroupingThresholds,
    search: NeighbourSearch
  ) {
    self.faces = faces
    self.constraints = constraints
    self.thresholds = thresholds
    self.search = search
    let numbers = Dictionary(zip(faces.entries.lazy.map(\.id), 0...)) { first, _ in first }
    required = Array(repeating: Self.free, count: faces.count)
    for (number, group) in constraints.groups.enumerated().reversed() {
      for face in group.faces.compactMap({ numbers[$0.rawValue] }) { required[face] = number }
      for face in group.excludedFaces.compactMap({ numbers[$0.rawValue] }) {
        exclusions[face, default: []].insert(number)
      }
    }
    for face in constraints.isolatedFaces.compactMap({ numbers[$0.rawValue] }) { required[face] = Self.isolated }
    for (face, rivals) in exclusions where isNamed(required[face]) {
      for rival in rivals where isNamed(rival) { answered[[required[face], rival], default: []].append(face) }
    }
  }

  func entities(clusters: [[Int]], ids clusterIDs: [String]) throws -> [String] {
    var owners = required
    var loose: [(id: String?, members: [Int])] = []
    for (id, cluster) in zip(clusterIDs, clusters) {
      let members = cluster.filter { required[$0] != Self.isolated }
      if members.contains(where: { required[$0] >= 0 }) {
        let rest = share(members, owners: &owners).map { [$0] }
        guard !rest.isEmpty else { continue }
        loose += try Agglomeration.run(rest, faces: faces, thresholds: thresholds, search: search).map { (nil, $0) }
      } else if !members.isEmpty {
        loose.append((id, members))
      }
    }
    let ties = try attract(loose.map(\.members), owners: &owners)

    followAnswers(ties: ties, owners: &owners)

    var entities = owners.map { $0 >= 0 ? constraints.groups[$0].id.rawValue : "" }
    var ids = GroupIDs(reserving: (constraints.groups.map(\.id) + constraints.reservedIDs).map(\.rawValue))
    let kept = loose.map { $0.id.flatMap { ids.claim($0) ? $0 : nil } }
    for (id, group) in zip(kept, loose) {
      let left = group.members.filter { owners[$0] == Self.free }
      guard !left.isEmpty else { continue }
      let id = id ?? ids.fresh(for: left, in: faces)
      for face in left { entities[face] = id }
    }
    for face in required.indices where required[face] == Self.isolated {
      entities[face] = ids.fresh(for: [face], in: faces)
    }
    return entities
  }

  /// Gives each free face of a cluster to the nearest constraint group in that cluster. Returns the faces that go to
  /// none.
  private func share(_ members: [Int], owners: inout [Int]) -> [Int] {
    let free = members.filter { required[$0] == Self.free }
    let constrained = Dictionary(grouping: members.filter { required[$0] >= 0 }) { required[$0] }.sorted {
      $0.key < $1.key
    }
    let rejected = free.filter { face in constrained.allSatisfy { isExcluded(face, from: $0.key) } }
    let doubtful = Set(constrained.filter { isNamed($0.key) && !canVouch($0.value) }.map(\.key))
    if constrained.count == 1 && rejected.isEmpty && doubtful.isEmpty {
      for face in free { owners[face] = constrained[0].key }
      return []
    }
    // Rejected faces are candidates too, because a new photo of the same stranger should stay out with them.
    let candidates = constrained.map(\.key) + rejected.map { _ in Self.free }
    let centres = Centroids(of: constrained.map(\.value) + rejected.map { [$0] }, in: faces, thresholds: thresholds)
    let points = Centroids(of: free.map { [$0] }, in: faces, thresholds: thresholds)
    for (index, face) in free.enumerated() {
      let allowed = candidates.enumerated().filter { !isExcluded(face, from: $1) }.map { centre, group in
        (
          group,
          points.affinity(index, to: centre, in: centres) - points.agePenalty(of: index, ifBorn: birth(of: group))
        )
      }
      let convincing = allowed.filter { !doubtful.contains($0) || $1 >= thresholds.merge + thresholds.weakPairPenalty }
      owners[face] = winner(convincing)?.group ?? Self.free
    }
    return free.filter { owners[$0] == Self.free }
  }

  /// Lets each named person take the loose groups that fell a little short of merging with one of their clusters.
  /// - Returns: The faces that two people tied for, by the pair in ascending order.
  private func attract(_ loose: [[Int]], owners: inout [Int]) throws -> [SIMD2<Int>: [Int]] {
    var members = [[Int]](repeating: [], count: constraints.groups.count)
    for (face, owner) in owners.enumerated() where owner >= 0 && constraints.groups[owner].attracts {
      members[owner].append(face)
    }
    let named = members.indices.filter { canVouch(members[$0]) }
    guard !named.isEmpty else { return [:] }
    let centres = Centroids(of: named.map { members[$0] }, in: faces, thresholds: thresholds)
    let points = Centroids(of: loose, in: faces, thresholds: thresholds)
    let neighbours = try search.neighbours(
      from: Array(loose.indices), of: points, to: centres, limit: 3, floor: thresholds.attraction - thresholds.tieMargin
    )
    let before = owners
    var ties: [SIMD2<Int>: [Int]] = [:]
    for (group, neighbours) in Dictionary(grouping: neighbours, by: { Int($0.from) }) {
      let candidates = neighbours.map { neighbour in
        let person = named[Int(neighbour.to)]
        let penalty = points.agePenalty(of: group, ifBorn: birth(of: person))
        return (person, points.affinity(group, to: Int(neighbour.to), in: centres) - penalty)
      }
      let allowed = candidates.filter { person, _ in
        !loose[group].contains { isExcluded($0, from: person) }
          && !faces.areSeenTogether(loose[group]) { before[$0] == person }
      }
      let ranked = allowed.sorted { $0.1 > $1.1 }
      guard let first = ranked.first, first.1 >= thresholds.attraction else { continue }
      if let best = winner(allowed) {
        for face in loose[group] { owners[face] = best.group }
      } else {
        ties[[min(first.0, ranked[1].0), max(first.0, ranked[1].0)], default: []] += loose[group]
      }
    }
    return ties
  }

  /// Redraws the line between two named people who look alike, once the user has said of some face that it is the one
  /// and not the other.
  private func followAnswers(ties: [SIMD2<Int>: [Int]], owners: inout [Int]) {
    guard !answered.isEmpty else { return }
    var members = [[Int]](repeating: [], count: constraints.groups.count)
    for (face, owner) in owners.enumerated() where isNamed(owner) { members[owner].append(face) }
    let means = Centroids(of: members, in: faces, thresholds: thresholds)
    let pairs = answered.keys.map { SIMD2($0.min(), $0.max()) }.unique.sorted { ($0.x, $0.y) < ($1.x, $1.y) }
    for pair in pairs where means.likeness(pair.x, to: pair.y) >= thresholds.suggestion {
      let people = [pair.x, pair.y]
      let line = DividingLine(
        sides: people.map { members[$0] }, undecided: ties[pair]?.sorted() ?? [],
        answered: [answered[pair] ?? [], answered[[pair.y, pair.x]] ?? []],
        faces: faces, thresholds: thresholds)
      let sides = line.sorted(births: people.map(birth)) { [owners] face, side in
        required[face] == Self.free && !isExcluded(face, from: people[side])
          && !faces.hasCompanion(face) { owners[$0] == people[side] }
      }
      for (person, side) in zip(people, sides) {
        members[person] = side
        for face in side { owners[face] = person }
      }
    }
  }

  /// Returns whether these faces are good enough to pass a name on. A small or blurred face resembles strangers too.
  private func canVouch(_ members: [Int]) -> Bool {
    let qualities = members.lazy.map { faces.entries[$0].quality }.filter { $0 >= thresholds.weakQuality }
    return qualities.reduce(0, +) >= thresholds.vouchingQuality
  }

  private func isNamed(_ group: Int) -> Bool { group >= 0 && constraints.groups[group].attracts }
  private func birth(of group: Int) -> Double? { constraints.groups[safe: group]?.birth }

  private func isExcluded(_ face: Int, from group: Int) -> Bool {
    exclusions[face]?.contains(group) == true || faces.isFromBefore(birth(of: group), face)
  }

  /// Returns the candidate with the highest affinity, or nil if two named people are nearly tied.
  private func winner(_ candidates: [(group: Int, affinity: Float)]) -> (group: Int, affinity: Float)? {
    guard let best = candidates.max(on: \.affinity) else { return nil }
    let isTied = candidates.contains {
      $0.group != best.group && isNamed($0.group) && best.affinity - $0.affinity < thresholds.tieMargin
    }
    return isTied && isNamed(best.group) ? nil : best
  }
}
