import Basics
import Database
import Platform

/// Brings the catalog's list of files in line with the disks, by size and time alone.
struct Inventory {
  let stores: Stores
  let readers: WorkerPool

  func take(of roots: [BytePath], progress: (Int) -> Void) async throws {
    let start = try await readers.run { [directory = stores.directory] in Walker(roots: roots, avoiding: directory) }
    var next = try await advance(start)
    var (seen, unreachable): (Set<Int>, [BytePath]) = ([], [])
    var count = 0
    while let (walker, batch) = next {
      // The next directories are listed while these are compared.
      async let following = advance(walker)
      let results = try await stores.catalog.write { connection in
        try batch.map { try Self.record($0, isRoot: roots.contains($0.path), in: connection) }
      }
      seen.formUnion(results.map(\.id))
      unreachable += zip(batch, results).filter { !$1.isReachable }.map(\.0.path)
      count += batch.reduce(0) { $0 + $1.files.count }
      progress(count)
      next = try await following
    }
    // A disk that went away during the walk made its directories look deleted.
    unreachable += try await readers.run { roots.filter { ((try? FileSystem.hasEntries($0)) ?? false) == false } }
    try await stores.catalog.write { [seen, unreachable] in
      try Self.settleDirectories(seen: seen, unreachable: unreachable, in: $0)
    }
  }

  private func advance(_ walker: Walker) async throws -> (Walker, [Walker.Listing])? {
    guard !walker.isDone else { return nil }
    return try await readers.runCancellable { cancellation in
      var walker = walker
      let batch = try walker.nextBatch(cancellation: cancellation)
      return (walker, batch)
    }
  }

  private static func record(_ listing: Walker.Listing, isRoot: Bool, in connection: Connection) throws
    -> (id: Int, isReachable: Bool)
  {
    let known = try connection.rows("SELECT id, identity FROM directory WHERE path = \(listing.path)") {
      (id: $0.next(Int.self), identity: $0.next(String.self))
    }.first
    if known == nil {
      try connection.run("INSERT INTO directory (path, identity) VALUES (\(listing.path), \(listing.identity))")
    }
    let id = known?.id ?? connection.lastRowID
    let failure = listing.error.flatMap { $0.isUnreachable ? nil : $0.cause }
    try connection.run("UPDATE directory SET failure = \(failure) WHERE id = \(id) AND failure IS NOT \(failure)")
    // Emptied by its owner it is still the same directory. An empty one in its place is a mount point.
    let isBareMountPoint = listing.isEmpty && known != nil && (isRoot || known?.identity != listing.identity)
    guard listing.error == nil, !isBareMountPoint else { return (id, false) }
    try connection.run(
      "UPDATE directory SET identity = \(listing.identity) WHERE id = \(id) AND identity <> \(listing.identity)")

    var stored: [BytePath: (id: Int, size: Int, modified: Int)] = [:]
    try connection.each("SELECT name, id, size, modified FROM file WHERE directory = \(id)") { row in
      let name: BytePath = row.next()
      stored[name] = (row.next(), row.next(), row.next())
    }
    let changed = listing.files.filter { file in
      let old = stored.removeValue(forKey: file.name)
      return old?.size != file.status.size || old?.modified != file.status.modified
    }
    for file in changed.sorted(on: \.name) {
      try connection.run(
        """
        INSERT INTO file (directory, name, size, modified)
        VALUES (\(id), \(file.name), \(file.status.size), \(file.status.modified))
        ON CONFLICT DO UPDATE SET size = excluded.size, modified = excluded.modified, pending = 1, failure = NULL
        """)
    }
    for old in stored.values { try connection.run("DELETE FROM file WHERE id = \(old.id)") }
    return (id, true)
  }

  private static func settleDirectories(seen: Set<Int>, unreachable: [BytePath], in connection: Connection) throws {
    let known: [(id: Int, path: BytePath, isOffline: Bool)] = try connection.rows(
      "SELECT id, path, offline FROM directory"
    ) {
      ($0.next(), $0.next(), $0.next())
    }
    for directory in known {
      let isOffline = unreachable.contains(where: directory.path.isWithin)
      if !isOffline && !seen.contains(directory.id) {
        try connection.run("DELETE FROM directory WHERE id = \(directory.id)")
      } else if isOffline != directory.isOffline {
        try connection.run("UPDATE directory SET offline = \(isOffline) WHERE id = \(directory.id)")
      }
    }
  }
}
