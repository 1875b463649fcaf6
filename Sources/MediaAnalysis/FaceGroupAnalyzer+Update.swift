import Platform

extension FaceGroupAnalyzer {
  /// Gives every face an entity, under the constraints last given. Does nothing when the state is `ready`.
  /// - Parameter progress: Gets the fraction done, on any thread.
  public func update(progress: @escaping @Sendable (Double) -> Void = { _ in }) async throws {
    guard try await fetch({ try $0.isStale }) else { return }
    try await regroup(progress: progress) { (try await fetch { try $0.constraints }, { _ in }) }
  }

  /// Groups under new constraints, whatever the state. They replace the earlier ones, and hold for later updates.
  /// - Parameters:
  ///   - constraints: Which faces belong together, and which apart.
  ///   - progress: Gets the fraction done, on any thread.
  public func update(constraints: Constraints, progress: @escaping @Sendable (Double) -> Void = { _ in }) async throws {
    try await regroup(progress: progress) { (constraints, { try $0.keep(constraints) }) }
  }

  /// Updates the grouping for a caller that keeps its constraints itself, and labels each version of them.
  ///
  /// `constraints` is called only if there is work to do, and only when it is this update's turn, so older constraints
  /// never overwrite newer ones.
  /// - Returns: Whether there was work to do.
  package func update(label: String, constraints: () async throws -> (Constraints, label: String)) async throws -> Bool
  {
    let isCurrent = try await fetch { try !$0.isStale && $0.wasGrouped(under: label) }
    if isCurrent { return false }
    try await regroup(progress: { _ in }) {
      let (constraints, label) = try await constraints()
      return (constraints, { try $0.keepLabel(label) })
    }
    return true
  }

  private func regroup(
    progress: @escaping @Sendable (Double) -> Void,
    under choose: () async throws -> (Constraints, remember: @Sendable (FaceRecords) throws -> Void)
  ) async throws {
    runningUpdates.add(1, ordering: .releasing)
    defer { runningUpdates.subtract(1, ordering: .releasing) }
    try await processing {
      let lock = try await DirectoryLock.acquire(directory)
      defer { lock.release() }
      progress(0)
      let (constraints, remember) = try await choose()
      let snapshot = try await snapshot()
      let grouping = try await compute { thresholds, search in
        try Grouping(
          snapshot.faces, sinceFull: snapshot.sinceFull, constraints: constraints, thresholds: thresholds,
          search: search,
          progress: progress)
      }
      try await change { records in
        try records.save(grouping, of: snapshot)
        try remember(records)
      }
      progress(1)
    }
  }

  func snapshot(only faceIDs: [Face.ID]? = nil) async throws -> FaceRecords.Snapshot {
    let models = finder.models
    let snapshot = try await fetch { try $0.snapshot(models: models, only: faceIDs?.map(\.rawValue)) }
    loadedVectors.add(snapshot.faces.count, ordering: .relaxed)
    return snapshot
  }

  func compute<Value: Sendable>(
    on thread: WorkerPool? = nil, _ work: @escaping @Sendable (GroupingThresholds, NeighbourSearch) throws -> Value
  )
    async throws -> Value
  {
    try await (thread ?? groupingThread).runCancellable { [self] cancellation in
      try work(
        finder.models.grouping,
        NeighbourSearch(
          threads: configuration.jobs, exactLimit: configuration.exactSearchLimit, cancellation: cancellation))
    }
  }
}
