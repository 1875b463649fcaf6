import Basics
import Platform
import Synchronization

/// The threads and connections of a store for one kind of access. Each thread borrows a connection for one closure.
final class Lane: Sendable {
  enum Access { case reading, writing }

  /// An open connection. It is safe to send, because it is either idle in its lane or lent to one thread.
  private struct Open: @unchecked Sendable {
    enum Source: Equatable {
      case file
      case nothing
      /// The connection came from `Connector.connectWithoutWriting`.
      case lastCommit(fileVersions: [Int?])
    }

    let connection: Connection
    let source: Source
  }

  private let connector: Connector
  private let access: Access
  private let discardsDamage: Bool
  private let threads: WorkerPool
  private let idle = Mutex<[Open]>([])
  private let steps = Atomic(0)
  private var path: BytePath { connector.path }

  init(_ connector: Connector, access: Access, discardsDamage: Bool) {
    self.connector = connector
    self.access = access
    self.discardsDamage = discardsDamage
    threads = WorkerPool(name: "sqlite", threads: access == .reading ? Store.readerCount : 1)
  }

  var stepCount: Int { steps.load(ordering: .relaxed) }

  /// Runs `body` with a connection on one of the lane's threads. A cancelled task still runs it, but waits for no lock.
  func lend<Value: Sendable>(
    creating: Bool, waiting limit: Duration, _ body: @escaping @Sendable (Connection) throws -> Value
  ) async throws -> Value {
    let cancellation = Cancellation()
    let patience = BusyHandler.Patience(limit: limit, cancellation: cancellation)
    do {
      return try await withTaskCancellationHandler {
        try await threads.run { [self] in try use(creating: creating, patience: patience, body) }
      } onCancel: {
        cancellation.cancel()
      }
    } catch let error as DatabaseError where error.kind == .busy && cancellation.isCancelled {
      throw CancellationError()
    }
  }

  /// Runs `body` with a connection on the calling thread. It blocks.
  func use<Value>(creating: Bool, patience: BusyHandler.Patience, _ body: (Connection) throws -> Value) throws -> Value
  {
    let identity = try? FileStatus(path).identity
    do {
      return try run(body, on: take(creating: creating, patience: patience), patience: patience)
    } catch let error as DatabaseError where error.kind == .damaged && discardsDamage {
      // Another connection may have found the damage first and started a new file, which must not be removed.
      if (try? FileStatus(path).identity) == identity { try Store.remove(path) }
      return try run(body, on: take(creating: creating, patience: patience), patience: patience)
    } catch let error where access == .reading && Self.leavesLastCommitReadable(error) {
      return try readLastCommit(patience: patience, body)
    }
  }

  func close() async {
    try? await threads.run { self.idle.withLock { $0 = [] } }
  }

  private static func leavesLastCommitReadable(_ error: any Error) -> Bool {
    // A system error comes from the backup before a migration.
    error is SystemError || [.busy, .unwritable].contains((error as? DatabaseError)?.kind)
  }

  private func readLastCommit<Value>(patience: BusyHandler.Patience, _ body: (Connection) throws -> Value) throws
    -> Value
  {
    let versions = connector.fileVersions
    // Closing a second descriptor of the file would drop the locks that this process holds on it.
    if !LockHolder.all(of: path).contains(where: { $0.isThisProcess && $0.isExclusive }) {
      let result = Result {
        let open = Open(connection: try connector.connectWithoutWriting(), source: .lastCommit(fileVersions: versions))
        return try run(body, on: open, patience: patience)
      }
      if connector.fileVersions == versions { return try result.get() }
    }
    // The writer is not suspended after all, so it is worth waiting for its lock.
    var patient = patience
    patient.limit = Store.writersPatience
    return try run(body, on: take(creating: false, patience: patient), patience: patient)
  }

  private func run<Value>(_ body: (Connection) throws -> Value, on open: Open, patience: BusyHandler.Patience) throws
    -> Value
  {
    let connection = open.connection
    let stepsBefore = connection.stepCount
    connection.busyHandler.patience = patience
    defer {
      connection.busyHandler.patience.wait.end()
      steps.add(connection.stepCount - stepsBefore, ordering: .relaxed)
      idle.withLock { $0.append(open) }
    }
    return try body(connection)
  }

  private func take(creating: Bool, patience: BusyHandler.Patience) throws -> Open {
    while let open = idle.withLock({ $0.popLast() }) {
      if isCurrent(open, creating: creating) { return open }
    }
    guard creating || FileSystem.exists(path) else {
      return Open(connection: try connector.connectToNothing(), source: .nothing)
    }
    return Open(connection: try connector.connect(creating: creating, patience: patience), source: .file)
  }

  private func isCurrent(_ open: Open, creating: Bool) -> Bool {
    switch open.source {
    case .file: !open.connection.hasMoved
    case .nothing: !creating && !FileSystem.exists(path)
    case .lastCommit(let versions): versions == connector.fileVersions
    }
  }
}
