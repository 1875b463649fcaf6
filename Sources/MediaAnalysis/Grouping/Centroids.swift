import Foundation

/// One point for each group of faces, scaled so that the dot product of two is the groups' affinity.
///
/// Sound to share: it is only changed by its owner, and never while a search reads it.
final class Centroids: @unchecked Sendable {
  /// What a group's faces add up to, beside their vectors.
  private struct Totals {
    var weight: Float = 0
    var weightedYouth: Float = 0
    var isWeak = true
    var birth = BirthGuess()

    var youth: Float { weight > 0 ? weightedYouth / weight : 0 }

    mutating func add(_ other: Totals) {
      weight += other.weight
      weightedYouth += other.weightedYouth
      isWeak = isWeak && other.isWeak
      birth.add(other.birth)
    }
  }

  private static let weakWeight: Float = 0.05
  private static let length = FaceVector.length

  private(set) var count: Int
  let points: UnsafeMutablePointer<Float>
  private let thresholds: GroupingThresholds
  /// A point divided by its scale is the weighted sum of its faces.
  private var scales: [Float]
  private var totals: [Totals]

  init(of groups: [[Int]], in faces: FaceTable, thresholds: GroupingThresholds) {
    count = groups.count
    self.thresholds = thresholds
    points = .allocate(capacity: max(1, groups.count * Self.length))
    points.initialize(repeating: 0, count: groups.count * Self.length)
    scales = Array(repeating: 1, count: groups.count)
    totals = Array(repeating: Totals(), count: groups.count)
    for (group, members) in groups.enumerated() {
      for face in members {
        let entry = faces.entries[face]
        let isWeak = entry.quality < thresholds.weakQuality
        let weight = isWeak ? Self.weakWeight : 1
        faces.addVector(of: face, times: weight, to: self[group])
        // A blurred face says nothing about age.
        let birth = isWeak ? BirthGuess() : BirthGuess(entry)
        totals[group].add(Totals(weight: weight, weightedYouth: entry.youth * weight, isWeak: isWeak, birth: birth))
      }
      rescale(group)
    }
  }

  deinit { points.deallocate() }

  subscript(group: Int) -> UnsafeMutablePointer<Float> { points + group * Self.length }

  /// What decides a merge. It is never more than the dot product, which is what a search ranks by.
  func affinity(_ group: Int, to other: Int, in others: Centroids? = nil) -> Float {
    let own = totals[group]
    let theirs = (others ?? self).totals[other]
    let smaller = min(own.weight, theirs.weight)
    let doublings = smaller > 4 ? min(log2(smaller / 4), 1.5) : 0
    // Two large groups of children may be siblings, so they give back what the child gain lent them.
    let caution = thresholds.establishedPenalty * doublings * (1 + min(own.youth, theirs.youth))
    return likeness(group, to: other, in: others) - caution
  }

  /// Without the caution about large groups, which are the ones most worth asking the user about.
  func likeness(_ group: Int, to other: Int, in others: Centroids? = nil) -> Float {
    let others = others ?? self
    let areWeak = totals[group].isWeak && others.totals[other].isWeak
    let conflict = totals[group].birth.conflict(with: others.totals[other].birth)
    return dot(self[group], others[other]) - (areWeak ? thresholds.weakPairPenalty : 0) - conflict
  }

  /// What to take off the group's affinity to someone born then, for looking the wrong age.
  ///
  /// It is bounded, since a print that was scanned years later has the wrong date.
  func agePenalty(of group: Int, ifBorn birth: Double?) -> Float {
    guard let birth, let guess = totals[group].birth.year else { return 0 }
    let deviations = Float(guess - birth) / thresholds.children.ageLine.error
    return thresholds.oddsStep * min(deviations * deviations / 2, 4)
  }

  func absorb(_ source: Int, into target: Int) {
    let from = self[source]
    let to = self[target]
    let fromFactor = 1 / scales[source]
    let toFactor = 1 / scales[target]
    for index in 0..<Self.length { to[index] = to[index] * toFactor + from[index] * fromFactor }
    totals[target].add(totals[source])
    rescale(target)
  }

  /// Drops every other group. `kept` is in rising order.
  func keep(_ kept: [Int]) {
    for (new, old) in kept.enumerated() where new != old {
      self[new].update(from: self[old], count: Self.length)
      scales[new] = scales[old]
      totals[new] = totals[old]
    }
    count = kept.count
  }

  private func rescale(_ group: Int) {
    let sum = self[group]
    let length = dot(sum, sum).squareRoot()
    // Blurred faces look young to the embedder, and must not match more easily for it.
    let gain = totals[group].isWeak ? 1 : 1 + thresholds.childGain * totals[group].youth
    let scale = length > 1e-6 ? gain * pow(length / totals[group].weight, thresholds.lengthPower) / length : 1
    for index in 0..<Self.length { sum[index] *= scale }
    scales[group] = scale
  }
}
