import Basics
import Foundation

/// Points to where the grouping is most likely wrong.
struct Advisor {
  /// Only the largest entities are asked about, which bounds the search. Small ones come up as their partners.
  private static let mostAskedAbout = 1500
  private static let mostParts = 4

  let faces: FaceTable
  let thresholds: GroupingThresholds
  let search: NeighbourSearch

  func merges(alsoFor wanted: Set<String>) throws -> [FaceGroupAnalyzer.MergeSuggestion] {
    let (ids, members) = faces.partition { faces.entries[$0].entity }
    let centroids = Centroids(of: members, in: faces, thresholds: thresholds)
    let largest = members.indices.sorted { members[$0].count > members[$1].count }.prefix(Self.mostAskedAbout)
    let starts = (largest + members.indices.filter { wanted.contains(ids[$0]) }).unique
    let neighbours = try search.neighbours(
      from: starts, of: centroids, to: centroids, limit: 24, floor: thresholds.suggestion)
    var seen: Set<SIMD2<Int>> = []
    var ranked: [(worth: Float, suggestion: FaceGroupAnalyzer.MergeSuggestion)] = []
    for neighbour in neighbours {
      let one = Int(neighbour.from)
      let other = Int(neighbour.to)
      let (small, large) =
        (members[one].count, ids[other]) < (members[other].count, ids[one]) ? (one, other) : (other, one)
      let affinity = centroids.likeness(small, to: large)
      guard affinity >= thresholds.suggestion, seen.insert([small, large]).inserted,
        !faces.areSeenTogether(members[small], { faces.entries[$0].entity == ids[large] })
      else { continue }
      let likelihood = 1 / (1 + exp((thresholds.evenOdds - affinity) / thresholds.oddsStep))
      // A yes puts the small group right, and completes the large one by as much again.
      let few = Float(members[small].count)
      let many = Float(members[large].count)
      ranked.append(
        (
          likelihood * few * many / (few + many),
          .init(
            larger: .init(ids[large]), smaller: .init(ids[small]), likelihood: likelihood, similarity: min(affinity, 1))
        ))
    }
    return ranked.sorted { $0.worth > $1.worth }.map(\.suggestion)
  }

  /// Groups the faces ever more strictly, until a part of some size comes loose.
  func split() throws -> [[Int]] {
    let singles = faces.entries.indices.map { [$0] }
    var stricter = thresholds
    while stricter.merge <= thresholds.strictestSplit {
      let parts = try Agglomeration.run(singles, faces: faces, thresholds: stricter, search: search).sorted {
        $0.count > $1.count
      }
      // What does not hold together at the usual threshold is a part, however small.
      let smallest = stricter.merge == thresholds.merge ? faces.count / 50 : max(2, faces.count / 8)
      var kept = Array(parts.filter { $0.count >= smallest }.prefix(Self.mostParts))
      if kept.count > 1 {
        let rest = Array(parts.dropFirst(kept.count))
        let centres = Centroids(of: kept, in: faces, thresholds: thresholds)
        let points = Centroids(of: rest, in: faces, thresholds: thresholds)
        for (index, part) in rest.enumerated() {
          kept[kept.indices.max { (centre: Int) in points.affinity(index, to: centre, in: centres) } ?? 0] += part
        }
        return kept.sorted { $0.count > $1.count }
      }
      stricter.merge += 0.05
    }
    return faces.count == 0 ? [] : [Array(faces.entries.indices)]
  }

  /// The cosine of each face with the sum of the others.
  func typicality() -> [Float] {
    var sum = [Float](repeating: 0, count: FaceVector.length)
    for face in faces.entries.indices { faces.addVector(of: face, times: 1, to: &sum) }
    let total = dot(sum, sum)
    return faces.entries.indices.map { face in
      var own = [Float](repeating: 0, count: FaceVector.length)
      faces.addVector(of: face, times: 1, to: &own)
      let along = dot(own, sum)
      return faces.count > 1 ? (along - 1) / max(total - 2 * along + 1, 1e-6).squareRoot() : 1
    }
  }
}
