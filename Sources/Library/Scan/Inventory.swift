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
    let notes: SQL = "(\(failure), \(listing.complaint))"
    try connection.run(
      "UPDATE directory SET (failure, complaint) = \(sql: notes) WHERE id = \(id) AND (failure, complaint) IS NOT \(sql: notes)"
    )
    // Emptied by its owner it is still the same directory. An empty one in its place is a mount point.
    let isBareMountPoint = listing.isEmpty && known != nil && (isRoot || known?.identity != listing.identity)
    guard listing.error == nil, !isBareMountPoint else { return (id, false) }
    try connection.run(
      "UPDATE directory SET identity = \(listing.identity) WHERE id = \(id) AND identity <> \(listing.identity)")

    try recordFiles(listing.files, in: id, connection)
    return (id, true)
  }

  private static func recordFiles(_ files: [Walker.Listed], in directory: Int, _ connection: Connection) throws {
    var stored: [BytePath: SIMD3<Int>] = Dictionary(minimumCapacity: files.count)
    try connection.each("SELECT name, size, modified, sidecar_stamp FROM file WHERE directory = \(directory)") { row in
      let name: BytePath = row.next()
      stored[name] = SIMD3(row.next(Int.self), row.next(Int.self), row.next(Int.self))
    }
    let changed = files.filter {
      stored.removeValue(forKey: $0.name) != SIMD3($0.status.size, $0.status.modified, $0.sidecarStamp)
    }
    for file in changed.sorted(on: \.name) {
      let pairing = Pairing(file.name)
      try connection.run(
        """
        INSERT INTO file (directory, name, size, modified, sidecars, sidecar_stamp, stem, role)
        VALUES (\(directory), \(file.name), \(file.status.size), \(file.status.modified), \(file.sidecars), \(file.sidecarStamp),
          \(pairing.stem), \(pairing.role.rawValue))
        ON CONFLICT DO UPDATE SET size = excluded.size, modified = excluded.modified, sidecars = excluded.sidecars,
          sidecar_stamp = excluded.sidecar_stamp, pending = 1, failure = NULL
        """)
    }
    for name in stored.keys { try connection.run("DELETE FROM file WHERE directory = \(directory) AND name = \(name)") }
    for name in changed.map(\.name) + stored.keys { try Pairing(name).reconsiderPartners(in: directory, connection) }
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
