/// The result of an update, for each face of a `FaceTable`.
///
/// It has two layers. Clusters follow from likeness alone, and grow incrementally. Entities are a pure function of the
/// clusters and the constraints, so removing a constraint restores them exactly, including their IDs.
struct Grouping: Sendable {
  /// The value of `sinceFull` for clusters that an earlier method formed.
  static let outdated = -1

  let clusters: [String]
  let entities: [String]
  /// Whether each face is no more like the first clear face of its cluster than a stranger can be by chance.
  let areLoose: [Bool]
  /// How many faces have been added since all of them were last clustered afresh.
  let sinceFull: Int

  /// Returns whether to cluster all faces again. Doing so whenever a fifth of them are new keeps their order of arrival
  /// from mattering, and multiplies the total work by only a constant.
  static func startsAfresh(faceCount: Int, newCount: Int, sinceFull: Int) -> Bool {
    sinceFull == outdated || (newCount > 0 && (sinceFull + newCount) * 5 >= faceCount)
  }

  init(
    _ faces: FaceTable, sinceFull: Int, constraints: FaceGroupAnalyzer.Constraints, thresholds: GroupingThresholds,
    search: NeighbourSearch, progress: (Double) -> Void
  ) throws {
    let thresholds = thresholds.suited(toFaceCount: faces.count)
    let newCount = faces.entries.count { $0.entity == nil }
    let startsAfresh = Self.startsAfresh(faceCount: faces.count, newCount: newCount, sinceFull: sinceFull)
    self.sinceFull = startsAfresh ? 0 : sinceFull + newCount
    func isKept(_ face: Int) -> Bool { !startsAfresh && faces.entries[face].entity != nil }

    let kept = faces.partition { isKept($0) ? faces.entries[$0].cluster : nil }.members
    // Sorting by ID makes ties fall the same way, whichever file was read first.
    let singles = faces.entries.indices.filter { !isKept($0) }.sorted { faces.entries[$0].id < faces.entries[$1].id }
    let groups =
      singles.isEmpty
      ? kept
      : try Agglomeration.run(
        kept + singles.map { [$0] }, settled: kept.count, faces: faces, thresholds: thresholds, search: search)
    progress(0.8)

    let ids = GroupIDs.inherit(by: groups, in: faces)
    var clusters = [String](repeating: "", count: faces.count)
    var areLoose = [Bool](repeating: false, count: faces.count)
    for (id, members) in zip(ids, groups) {
      for face in members { clusters[face] = id }
      let clear = members.filter { faces.entries[$0].quality >= thresholds.weakQuality }
      for face in clear.dropFirst() { areLoose[face] = faces.similarity(face, clear[0]) < thresholds.chanceMatch }
    }
    self.areLoose = areLoose
    self.clusters = clusters
    let isFree = constraints.groups.isEmpty && constraints.isolatedFaces.isEmpty && constraints.reservedIDs.isEmpty
    entities =
      isFree
      ? clusters
      : try ConstraintSolver(faces: faces, constraints: constraints, thresholds: thresholds, search: search)
        .entities(clusters: groups, ids: ids)
  }
}
