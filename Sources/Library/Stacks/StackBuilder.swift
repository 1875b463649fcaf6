import Basics
import Model

/// A linked photo, with all that its place in a stack depends on.
struct StackMember: Sendable {
  let id: ItemID
  let shot: Shot
  /// By the photo's quality and that of its faces.
  let score: Double
  let standing: Standing
  /// Whether the user made it the best of its stack.
  let isChosen: Bool
  let bytes: Int
  let modified: Int
  let nameLength: Int
  /// One for each time that the user took a stack with it apart.
  let separations: Set<String>
}

/// Turns links into stacks, and puts each in order.
struct StackBuilder {
  /// Photos that links have joined so far.
  private struct Cluster {
    var members: [ItemID]
    var exposures: Set<Shot>
    var separations: Set<String>
  }

  /// A file with less than this share of a copy's bytes was compressed harder.
  private static let leastShareOfBytes = 0.6

  private let members: [ItemID: StackMember]
  private var clusters: [ItemID: Cluster] = [:]
  private var clusterOf: [ItemID: ItemID] = [:]

  /// Each has two photos or more, the best first.
  static func stacks(of members: [StackMember], linkedBy links: [Link]) -> [(kind: StackKind, items: [ItemID])] {
    var builder = StackBuilder(members)
    let ordered = links.map { (link: $0, order: builder.order(of: $0)) }.sorted { $0.order < $1.order }.map(\.link)
    for link in ordered where link.kind != .burst { builder.join(link) }
    let edits = Set(links.filter { $0.kind == .edit }.map(\.other))
    let frames = builder.clusters.values.map { builder.mostOriginalFirst($0.members, edits: edits) }
    for link in ordered where link.kind == .burst { builder.join(link) }
    return Dictionary(grouping: frames) { builder.clusterOf[$0[0].id] }.values.compactMap { frames in
      let items = bestFirst(frames)
      return items.count > 1 ? (frames.count > 1 ? .burst : .copies, items) : nil
    }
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

  /// Of rivals for a copy, the larger wins. Between copies of one picture the likeness is mostly noise, so it decides
  /// only among photos of one size, such as the shots of a burst.
  private func order(of link: Link) -> (Int, Int, Int, Double, ItemID, ItemID) {
    let sizes = link.kind == .copy ? [link.one, link.other].compactMap { members[$0]?.shot.size.pixelCount } : []
    return (link.kind.rawValue, -(sizes.max() ?? 0), -(sizes.min() ?? 0), -link.likeness, link.one, link.other)
  }

  /// No chain of links may join what the user took apart, or make copies of two exposures.
  private mutating func join(_ link: Link) {
    let keys = [link.one, link.other].compactMap { clusterOf[$0] }.unique.sorted(on: {
      clusters[$0]?.members.count ?? 0
    })
    guard keys.count == 2, isCurrent(link), let smaller = clusters[keys[0]],
      mayJoin(smaller, to: keys[1], by: link.kind)
    else { return }
    clusters[keys[0]] = nil
    clusters[keys[1]]?.members += smaller.members
    clusters[keys[1]]?.exposures.formUnion(smaller.exposures)
    clusters[keys[1]]?.separations.formUnion(smaller.separations)
    for member in smaller.members { clusterOf[member] = keys[1] }
  }

  /// The time of a shot may have been corrected since it was linked.
  private func isCurrent(_ link: Link) -> Bool {
    guard link.kind == .burst, let one = members[link.one], let other = members[link.other] else { return true }
    return one.shot.isSecondsFrom(other.shot)
  }

  private func mayJoin(_ cluster: Cluster, to key: ItemID, by kind: Link.Kind) -> Bool {
    guard let other = clusters[key], cluster.separations.isDisjoint(with: other.separations) else { return false }
    return kind != .copy || !cluster.exposures.contains { other.exposures.contains(where: $0.isAnotherExposure) }
  }

  /// An edit is what its maker wants to see. Then come the most pixels, a camera's own tags, and the older file.
  private func mostOriginalFirst(_ ids: [ItemID], edits: Set<ItemID>) -> [StackMember] {
    let copies = ids.compactMap { members[$0] }
    let mostBytes = Dictionary(copies.map { ($0.shot.size, $0.bytes) }, uniquingKeysWith: max)
    func order(of copy: StackMember) -> [Int] {
      let isSqueezed = Double(copy.bytes) < Self.leastShareOfBytes * Double(mostBytes[copy.shot.size] ?? 0)
      return [
        edits.contains(copy.id) ? 0 : 1, -copy.shot.size.pixelCount, copy.shot.isTimedByCamera ? 0 : 1,
        isSqueezed ? 1 : 0,
        copy.modified, copy.nameLength, copy.id.rawValue,
      ]
    }
    return copies.sorted { order(of: $0).lexicographicallyPrecedes(order(of: $1)) }
  }

  /// What the user said comes before what was measured. A discard sinks a shot, but brings up none of its own copies.
  private static func bestFirst(_ frames: [[StackMember]]) -> [ItemID] {
    func preference(for member: StackMember) -> (Int, Standing) {
      (member.isChosen ? 1 : 0, max(member.standing, Standing(rating: nil, pick: nil)))
    }
    func order(of frame: [StackMember]) -> (Int, Int, Standing, Double, ItemID) {
      let leader = frame[0]
      return (leader.standing.isDiscarded ? 0 : 1, leader.isChosen ? 1 : 0, leader.standing, leader.score, leader.id)
    }
    let ordered = frames.map { $0.sorted { preference(for: $0) > preference(for: $1) } }.sorted {
      order(of: $0) > order(of: $1)
    }
    return (ordered.map { $0[0] } + ordered.flatMap { $0.dropFirst() }).map(\.id)
  }
}
