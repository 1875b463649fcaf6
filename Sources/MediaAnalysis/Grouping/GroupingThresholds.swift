/// The affinities and penalties of the grouping. They belong to one embedder, and the manual's methods explain them.
struct GroupingThresholds: Sendable {
  /// How the likeness of a group to a known person turns into the odds that it is that person.
  struct Suggesting: Sendable {
    /// At this likeness, an adult among a thousand groups is as likely to be the person as not.
    var evenAt: Float
    /// With each such step in likeness, the odds grow by a factor of e.
    var step: Float
    /// This share of a group's likeness to the library's mean is taken off its likeness to the person.
    var commonShare: Float
    /// What is added to the logarithm of the odds for a child, whose face changes more than an adult's.
    var childBonus: Float
    /// What is taken off it if the dates make the two out to be children of different ages.
    var birthConflict: Float
  }

  /// Two groups merge if their affinity is at least this.
  var merge: Float
  /// How much lower `merge` is in a library of up to 3,000 faces, which has fewer strangers to match by chance. The
  /// allowance fades out by 10,000 faces.
  var smallLibraryAllowance: Float
  /// A group's mean vector is shorter the more its faces differ. Affinity is the cosine, multiplied by both lengths
  /// raised to this power.
  var lengthPower: Float
  /// How much a child's mean vector is scaled up. Once the shared part is removed, two photos of one child have less in
  /// common.
  var childGain: Float
  /// A face of lower quality than this may join a group, but hardly moves its mean, so it cannot bridge two groups.
  var weakQuality: Float
  /// What the qualities of a named person's faces must add up to before the name spreads to ordinary matches.
  var vouchingQuality: Float
  /// The extra affinity that two groups of weak faces need, because blurred strangers look alike.
  var weakPairPenalty: Float
  /// The extra affinity that two groups need for each doubling of the smaller one beyond four faces, up to 1.5
  /// doublings. Averaging removes the noise from both means, so large groups of relatives come closer than any two of
  /// their faces do.
  var establishedPenalty: Float
  /// Among many strangers, two faces reach up to about this cosine by chance.
  var chanceMatch: Float
  /// A named person takes in a free group if their affinity is at least this.
  var attraction: Float
  /// If the affinities of two named people to the same faces differ by less than this, the choice is left to the user.
  var tieMargin: Float
  /// Two entities are worth asking about if their affinity is at least this.
  var suggestion: Float
  /// At this affinity, two entities are as likely to be one person as two.
  var evenOdds: Float
  /// With each such step in affinity, the odds that they are one person grow by a factor of e.
  var oddsStep: Float
  /// A group that holds together at this affinity is not worth splitting.
  var strictestSplit: Float
  var suggesting: Suggesting
  var children: ChildModel

  func suited(toFaceCount count: Int) -> GroupingThresholds {
    var suited = self
    suited.merge -= smallLibraryAllowance * Float(1 - ramp(Double(count), 3000, 10000))
    return suited
  }

  static let sface = GroupingThresholds(
    merge: 0.46, smallLibraryAllowance: 0.015, lengthPower: 0.3, childGain: 0.115, weakQuality: 0.17,
    vouchingQuality: 0.33,
    weakPairPenalty: 0.15, establishedPenalty: 0.08, chanceMatch: 0.55, attraction: 0.43, tieMargin: 0.04,
    suggestion: 0.3, evenOdds: 0.42,
    oddsStep: 0.025, strictestSplit: 0.76,
    suggesting: Suggesting(evenAt: 0.375, step: 0.028, commonShare: 0.25, childBonus: 1.5, birthConflict: 3),
    children: .sface)
}
