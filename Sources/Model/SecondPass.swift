/// Lets a front end keep the library fresh during the slow analyses, which may take days.
package struct SecondPass: Sendable {
  /// Called when everything else is done.
  package let willBegin: @Sendable () async -> Void
  /// Asked between items. Once it returns true the scan ends early, and the next one goes on from there.
  package let mustYield: @Sendable () -> Bool

  package static let uninterrupted = SecondPass(willBegin: {}, mustYield: { false })

  package init(willBegin: @escaping @Sendable () async -> Void, mustYield: @escaping @Sendable () -> Bool) {
    self.willBegin = willBegin
    self.mustYield = mustYield
  }
}
