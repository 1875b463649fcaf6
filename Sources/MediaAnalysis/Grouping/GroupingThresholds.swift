/// Every number that the grouping depends on. They belong to one embedder; docs/grouping.md explains them.
struct GroupingThresholds: Sendable {
  /// Groups of at least this affinity merge.
  var merge: Float
  /// A group's mean is shorter the more its faces differ. Affinity is the cosine times this power of both lengths.
  var lengthPower: Float
  /// A face of less quality may join a group, but hardly moves its mean, so it cannot bridge two.
  var weakQuality: Float
  /// What two groups of weak faces need on top: blurred strangers look alike.
  var weakPairPenalty: Float
  /// A named person takes a free group of at least this affinity.
  var attraction: Float
  /// Two named people closer than this in affinity to the same faces are a tie, which is left to the user.
  var tieMargin: Float
  /// Pairs of entities down to this affinity are worth asking about.
  var suggestion: Float

  static let sface = GroupingThresholds(
    merge: 0.45, lengthPower: 0.4, weakQuality: 0.25, weakPairPenalty: 0.12, attraction: 0.41, tieMargin: 0.04,
    suggestion: 0.25)
}
