import Basics
import Foundation

/// Finds where the grouping is most likely to be wrong.
struct Advisor {
  /// The search starts from only this many of the largest entities, which bounds its cost. Small entities come up as
  /// their partners.
  private static let mostAskedAbout = 1500
  private static let mostParts = 4

  let faces: FaceTable
  let thresholds: GroupingThresholds
  let search: NeighbourSearch

  func merges() throws -> [FaceGroupAnalyzer.MergeSuggestion] {
    let (ids, members) = faces.partition { faces.entries[$0].entity }
    let centroids = Centroids(of: members, in: faces, thresholds: thresholds)
    let largest = members.indices.sorted { members[$0].count > members[$1].count }.prefix(Self.mostAskedAbout)

    let neighbours = try search.neighbours(
      from: Array(largest), of: centroids, to: centroids, limit: 24, floor: thresholds.suggestion)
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
      // A yes corrects the faces of the small group, and makes the large group more complete by as many.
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

  /// Groups the faces with an ever stricter threshold, until a sizeable part separates from the rest.
  func split() throws -> [[Int]] {
    let singles = faces.entries.indices.map { [$0] }
    var stricter = thresholds
    while stricter.merge <= thresholds.strictestSplit {
      let parts = try Agglomeration.run(singles, faces: faces, thresholds: stricter, search: search).sorted {
        $0.count > $1.count
      }
      // A part that separates at the usual threshold counts even if it is small.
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

  /// Returns the cosine of each face with the sum of the others.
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
