import Basics
import Media
import Model

/// A photo that is in a similar pair, with everything that decides its rank in a stack.
struct StackMember: Sendable {
  let id: ItemID
  let shot: Shot
  let provenance: Provenance
  /// Whether its file holds further pages or frames, or a video.
  let hasRest: Bool
  let sharpness: Double
  /// A score from the quality of the photo and of its faces.
  let score: Double
  let standing: Standing
  /// Whether the user made it the best of its stack.
  let isChosen: Bool
  let bytes: Int
  let modified: Int
  let nameLength: Int
  /// A token for each stack with this photo that the user took apart.
  let separations: Set<String>
}

/// Two photos or more that are shown as one.
struct Stack {
  /// The shots, with the best first.
  let shots: [CopyFamily]

  var kind: StackKind { shots.count > 1 ? .burst : .copies }
  /// The photos in order of rank. The best copy of each shot comes before all the other copies.
  var items: [ItemID] { (shots.map(\.best) + shots.flatMap { $0.members.dropFirst() }).map(\.id) }
}

/// Turns pairs into stacks, and puts each in order.
struct StackBuilder {
  /// Photos that pairs have joined so far.
  private struct Cluster {
    var members: [ItemID]
    var exposures: Set<Shot>
    var separations: Set<String>
  }

  private let members: [ItemID: StackMember]
  private var clusters: [ItemID: Cluster] = [:]
  private var clusterOf: [ItemID: ItemID] = [:]

  static func stacks(of members: [StackMember], joinedBy pairs: [SimilarPair]) -> [Stack] {
    var builder = StackBuilder(members)
    let ordered = pairs.map { (pair: $0, order: builder.order(of: $0)) }.sorted { $0.order < $1.order }.map(\.pair)
    for pair in ordered where pair.kind != .burst { builder.join(pair) }
    let edits = Set(pairs.filter { $0.kind == .edit }.map(\.other))
    let shots = builder.clusters.values.map { CopyFamily($0.members.compactMap { builder.members[$0] }, edits: edits) }
    for pair in ordered where pair.kind == .burst { builder.join(pair) }
    return Dictionary(grouping: shots) { builder.clusterOf[$0.best.id] }.values.map { Stack(shots: bestFirst($0)) }
      .filter { $0.items.count > 1 }
  }

  private init(_ members: [StackMember]) {
    self.members = Dictionary(uniqueKeysWithValues: members.map { ($0.id, $0) })
    for member in members {
      clusters[member.id] = Cluster(
        members: [member.id], exposures: member.shot.isTimedByCamera ? [member.shot] : [],
        separations: member.separations)
      clusterOf[member.id] = member.id
    }
  }

  /// Returns the sort key that decides which pairs are joined first. Among pairs of copies, larger photos come first.
  /// The likeness of copies is mostly noise, so it decides only among photos of one size, such as the shots of a burst.
  private func order(of pair: SimilarPair) -> (Int, Int, Int, Double, ItemID, ItemID) {
    let sizes = pair.kind == .copy ? [pair.one, pair.other].compactMap { members[$0]?.shot.size.pixelCount } : []
    return (pair.kind.rawValue, -(sizes.max() ?? 0), -(sizes.min() ?? 0), -pair.likeness, pair.one, pair.other)
  }

  /// Joins a pair's clusters, unless that would join what the user took apart or treat two exposures as copies.
  private mutating func join(_ pair: SimilarPair) {
    let keys = [pair.one, pair.other].compactMap { clusterOf[$0] }.unique.sorted(on: {
      clusters[$0]?.members.count ?? 0
    })
    guard keys.count == 2, isCurrent(pair), let smaller = clusters[keys[0]],
      mayJoin(smaller, to: keys[1], by: pair.kind)
    else { return }
    clusters[keys[0]] = nil
    clusters[keys[1]]?.members += smaller.members
    clusters[keys[1]]?.exposures.formUnion(smaller.exposures)
    clusters[keys[1]]?.separations.formUnion(smaller.separations)
    for member in smaller.members { clusterOf[member] = keys[1] }
  }

  /// Returns whether a pair still holds. The time of a burst's shot may have been corrected since it was paired.
  private func isCurrent(_ pair: SimilarPair) -> Bool {
    guard pair.kind == .burst, let one = members[pair.one], let other = members[pair.other] else { return true }
    return one.shot.isSecondsFrom(other.shot)
  }

  private func mayJoin(_ cluster: Cluster, to key: ItemID, by kind: SimilarPair.Kind) -> Bool {
    guard let other = clusters[key], cluster.separations.isDisjoint(with: other.separations) else { return false }
    return kind != .copy || !cluster.exposures.contains { other.exposures.contains(where: $0.isAnotherExposure) }
  }

  /// Orders shots with the best first. The user's decisions count before the measured quality.
  private static func bestFirst(_ shots: [CopyFamily]) -> [CopyFamily] {
    func order(of shot: CopyFamily) -> (Int, Int, Int, Standing, Double, ItemID) {
      let best = shot.best
      let isSound = !best.standing.isDiscarded && !best.provenance.isCutOff
      return (shot.isTurnedDown ? 0 : 1, best.isChosen ? 1 : 0, isSound ? 1 : 0, shot.standing, best.score, best.id)
    }
    return shots.map { (shot: $0, order: order(of: $0)) }.sorted { $0.order > $1.order }.map(\.shot)
  }
}
