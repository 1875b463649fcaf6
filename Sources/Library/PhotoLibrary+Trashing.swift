import Model
import Platform

extension PhotoLibrary {
  var trasher: Trasher {
    Trasher(stores: stores, survey: tidySurvey, environment: options.environment, now: options.now())
  }

  /// Moves files to the trash as one step of undo. Each file is checked again first, and stays if it fails the check.
  package func trash(_ order: TrashOrder, report: @escaping @Sendable (ScanProgress) -> Void = { _ in }) async throws
    -> TrashOutcome
  {
    try await finishWipeIfBegun()
    try await rereadIfOutdated(report: report)
    return try await trasher.run(order)
  }
}
