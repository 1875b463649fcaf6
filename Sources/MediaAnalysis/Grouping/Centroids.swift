import Foundation

/// One point for each group of faces, scaled so that the dot product of two is the groups' affinity.
///
/// Sound to share: it is only changed by its owner, and never while a search reads it.
final class Centroids: @unchecked Sendable {
  private static let weakWeight: Float = 0.05
  private static let length = FaceVector.length

  private(set) var count: Int
  let points: UnsafeMutablePointer<Float>
  private let thresholds: GroupingThresholds
  /// A point divided by its scale is the weighted sum of its faces.
  private var scales: [Float]
  private var weights: [Float]
  private var isWeak: [Bool]

  init(of groups: [[Int]], in faces: FaceTable, thresholds: GroupingThresholds) {
    count = groups.count
    self.thresholds = thresholds
    points = .allocate(capacity: max(1, groups.count * Self.length))
    points.initialize(repeating: 0, count: groups.count * Self.length)
    scales = Array(repeating: 1, count: groups.count)
    weights = Array(repeating: 0, count: groups.count)
    isWeak = Array(repeating: true, count: groups.count)
    for (group, members) in groups.enumerated() {
      for face in members {
        let isStrong = faces.entries[face].quality >= thresholds.weakQuality
        let weight = isStrong ? 1 : Self.weakWeight
        faces.addVector(of: face, times: weight, to: self[group])
        weights[group] += weight
        if isStrong { isWeak[group] = false }
      }
      rescale(group)
    }
  }

  deinit { points.deallocate() }

  subscript(group: Int) -> UnsafeMutablePointer<Float> { points + group * Self.length }

  /// What decides a merge. It is never more than the dot product, which is what a search ranks by.
  func affinity(_ group: Int, to other: Int, in others: Centroids? = nil) -> Float {
    let smaller = min(weights[group], (others ?? self).weights[other])
    return likeness(group, to: other, in: others)
      - (smaller > 4 ? thresholds.establishedPenalty * min(log2(smaller / 4), 1.5) : 0)
  }

  /// Without the caution about large groups, which are the ones most worth asking the user about.
  func likeness(_ group: Int, to other: Int, in others: Centroids? = nil) -> Float {
    let others = others ?? self
    return dot(self[group], others[other]) - (isWeak[group] && others.isWeak[other] ? thresholds.weakPairPenalty : 0)
  }

  func absorb(_ source: Int, into target: Int) {
    let from = self[source]
    let to = self[target]
    let fromFactor = 1 / scales[source]
    let toFactor = 1 / scales[target]
    for index in 0..<Self.length { to[index] = to[index] * toFactor + from[index] * fromFactor }
    weights[target] += weights[source]
    isWeak[target] = isWeak[target] && isWeak[source]
    rescale(target)
  }

  /// Drops every other group. `kept` is in rising order.
  func keep(_ kept: [Int]) {
    for (new, old) in kept.enumerated() where new != old {
      self[new].update(from: self[old], count: Self.length)
      scales[new] = scales[old]
      weights[new] = weights[old]
      isWeak[new] = isWeak[old]
    }
    count = kept.count
  }

  private func rescale(_ group: Int) {
    let sum = self[group]
    let length = dot(sum, sum).squareRoot()
    let scale = length > 1e-6 ? pow(length / weights[group], thresholds.lengthPower) / length : 1
    for index in 0..<Self.length { sum[index] *= scale }
    scales[group] = scale
  }
}
