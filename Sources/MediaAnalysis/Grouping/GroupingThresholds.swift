/// The affinities and penalties of the grouping. They belong to one embedder; docs/methods/grouping.md explains them.
struct GroupingThresholds: Sendable {
  /// Groups of at least this affinity merge.
  var merge: Float
  /// How much less a library of up to 3,000 faces needs, fading out by 10,000: it has fewer strangers to match by chance.
  var smallLibraryAllowance: Float
  /// A group's mean is shorter the more its faces differ. Affinity is the cosine times this power of both lengths.
  var lengthPower: Float
  /// How much more a child's mean counts. Once childhood is taken out, two photos of one child have less in common.
  var childGain: Float
  /// A face of less quality may join a group, but hardly moves its mean, so it cannot bridge two.
  var weakQuality: Float
  /// What the qualities of a named person's faces must add up to before the name spreads to ordinary matches.
  var vouchingQuality: Float
  /// What two groups of weak faces need on top: blurred strangers look alike.
  var weakPairPenalty: Float
  /// What two groups need on top for each doubling of the smaller one past four faces, up to one and a half times.
  /// Averaging takes the noise out of both means, so relatives' large groups come closer than any two of their faces.
  var establishedPenalty: Float
  /// A named person takes a free group of at least this affinity.
  var attraction: Float
  /// Two named people closer than this in affinity to the same faces are a tie, which is left to the user.
  var tieMargin: Float
  /// Pairs of entities down to this affinity are worth asking about.
  var suggestion: Float
  /// Entities of this affinity are as often one person as two.
  var evenOdds: Float
  /// With each such step in affinity, the odds that they are one person grow by a factor of e.
  var oddsStep: Float
  /// A group that holds together at this affinity is not worth splitting.
  var strictestSplit: Float
  var children: ChildModel

  func suited(toFaceCount count: Int) -> GroupingThresholds {
    var suited = self
    suited.merge -= smallLibraryAllowance * Float(1 - ramp(Double(count), 3000, 10000))
    return suited
  }

  static let sface = GroupingThresholds(
    merge: 0.46, smallLibraryAllowance: 0.015, lengthPower: 0.3, childGain: 0.115, weakQuality: 0.17,
    vouchingQuality: 0.33,
    weakPairPenalty: 0.15, establishedPenalty: 0.08, attraction: 0.43, tieMargin: 0.04, suggestion: 0.3, evenOdds: 0.42,
    oddsStep: 0.025, strictestSplit: 0.76, children: .sface)
}
