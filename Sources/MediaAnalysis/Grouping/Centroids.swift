import Foundation

/// One point for each group of faces, scaled so that the dot product of two points is the affinity of their groups.
///
/// It is safe to share because only its owner changes it, and never while a search reads it.
final class Centroids: @unchecked Sendable {
  /// The sums over a group's faces, other than that of their vectors.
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
  /// `establishedPenalty` applies for each doubling of a group beyond this many faces, up to `mostDoublings` times.
  private static let establishedWeight: Float = 4
  private static let mostDoublings: Float = 1.5
  private static let length = FaceVector.length

  private(set) var count: Int
  let points: UnsafeMutablePointer<Float>
  private let thresholds: GroupingThresholds
  /// The scale of each point. A point divided by its scale is the weighted sum of its faces' vectors.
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

  /// Returns the affinity that decides a merge. It is never more than the dot product, by which a search ranks.
  func affinity(_ group: Int, to other: Int, in others: Centroids? = nil) -> Float {
    let own = totals[group]
    let theirs = (others ?? self).totals[other]
    let smaller = min(own.weight, theirs.weight)
    let doublings =
      smaller > Self.establishedWeight ? min(log2(smaller / Self.establishedWeight), Self.mostDoublings) : 0
    // Two large groups of children may be siblings. So for children the penalty doubles, which cancels `childGain`.
    let caution = thresholds.establishedPenalty * doublings * (1 + min(own.youth, theirs.youth))
    return likeness(group, to: other, in: others) - caution
  }

  /// Returns the affinity without the penalty for large groups, since those are the most worth asking the user about.
  func likeness(_ group: Int, to other: Int, in others: Centroids? = nil) -> Float {
    let others = others ?? self
    let areWeak = totals[group].isWeak && others.totals[other].isWeak
    let conflict = birthConflict(group, with: other, in: others)
    return dot(self[group], others[other]) - (areWeak ? thresholds.weakPairPenalty : 0) - conflict
  }

  /// Returns a value from 0 if the dates allow two groups to be one child to 1 if they do not.
  func birthConflict(_ group: Int, with other: Int, in others: Centroids? = nil) -> Float {
    totals[group].birth.conflict(with: (others ?? self).totals[other].birth)
  }

  /// Returns how young a group looks, from 0 to 1. Blurred faces look young to the embedder, and count as adults.
  func youth(of group: Int) -> Float { totals[group].isWeak ? 0 : totals[group].youth }

  /// Returns how much to lower the group's affinity to a person with this birth date, if it looks the wrong age for
  /// them.
  ///
  /// The penalty is limited, since a print that was scanned years later has the wrong date.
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

  /// Keeps these groups and drops all others. `kept` must be in ascending order.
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
    let gain = 1 + thresholds.childGain * youth(of: group)
    let scale = length > 1e-6 ? gain * pow(length / totals[group].weight, thresholds.lengthPower) / length : 1
    for index in 0..<Self.length { sum[index] *= scale }
    scales[group] = scale
  }
}
