import Model
import Platform

extension PhotoLibrary {
  var trasher: Trasher {
    Trasher(stores: stores, survey: tidySurvey, environment: options.environment, now: options.now())
  }

  /// It is one step of undo. Each file is checked again first, and one that fails the check stays.
  package func trash(_ order: TrashOrder, report: @escaping @Sendable (ScanProgress) -> Void = { _ in }) async throws
    -> TrashOutcome
  {
    try await finishWipeIfBegun()
    try await rereadIfOutdated(report: report)
    return try await trasher.run(order)
  }
}
