/// How well groups match true identities.
package struct GroupingScore: CustomStringConvertible {
  /// The harmonic mean of BCubed precision and recall.
  package let f: Double
  /// Of the pairs of faces that share a group, the share that are one person.
  package let pairPrecision: Double

  package init(truth: [some Hashable], groups: [some Hashable]) {
    func sizes<Key: Hashable>(_ keys: [Key]) -> [Double] {
      let counts = Dictionary(keys.map { ($0, 1.0) }, uniquingKeysWith: +)
      return keys.map { counts[$0] ?? 1 }
    }
    let both = sizes(zip(truth, groups).map { [AnyHashable($0), AnyHashable($1)] })
    let inGroup = sizes(groups)
    let ofPerson = sizes(truth)
    let count = Double(truth.count)
    let precision = zip(both, inGroup).map(/).reduce(0, +) / count
    let recall = zip(both, ofPerson).map(/).reduce(0, +) / count
    f = 2 * precision * recall / (precision + recall)
    pairPrecision = (both.reduce(0, +) - count) / max(inGroup.reduce(0, +) - count, 1)
  }

  package var description: String {
    "F \((f * 1e4).rounded() / 1e4), pair precision \((pairPrecision * 1e4).rounded() / 1e4)"
  }
}
