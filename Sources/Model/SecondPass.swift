/// Lets a front end keep the library fresh during the slow analyses, which may take days.
package struct SecondPass: Sendable {
  /// Is called when all other analyses are done, just before the slow ones begin.
  package let willBegin: @Sendable () async -> Void
  /// Is called between items. If it returns true, the scan ends early, and the next scan continues from there.
  package let mustYield: @Sendable () -> Bool

  package static let uninterrupted = SecondPass(willBegin: {}, mustYield: { false })

  package init(willBegin: @escaping @Sendable () async -> Void, mustYield: @escaping @Sendable () -> Bool) {
    self.willBegin = willBegin
    self.mustYield = mustYield
  }
}
