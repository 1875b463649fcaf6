import Basics
import Database
import Foundation
import Platform

/// Has new and changed files examined, and records in the catalog which item each is.
struct FileReader {
  struct Pending: Sendable {
    let id: Int
    let directory: Int
    let path: BytePath
    let modified: Int
    let sidecars: [BytePath]
    /// Whether there is a photo that it may be the other half of.
    let hasPhoto: Bool
  }

  static let isPending: SQL = "file CROSS JOIN directory ON directory.id = file.directory WHERE pending AND NOT offline"

  let stores: Stores
  let readers: WorkerPool

  func pending(after id: Int, limit: Int) async throws -> [Pending] {
    try await stores.catalog.read {
      try $0.rows(
        """
        SELECT file.id, directory.id, path, name, modified, sidecars, \(sql: Pairing.hasPhoto) FROM \(sql: Self.isPending)
        AND file.id > \(id) ORDER BY file.id LIMIT \(limit)
        """
      ) {
        Pending(
          id: $0.next(), directory: $0.next(), path: $0.next(BytePath.self) / $0.next(BytePath.self),
          modified: $0.next(),
          sidecars: $0.next(BytePath.self).components, hasPhoto: $0.next())
      }
    }
  }

  /// Returns whether some file had gone since it was listed.
  func read(_ files: [Pending]) async throws -> Bool {
    var results: [(file: Pending, examination: FileMetadata)] = []
    try await forEachConcurrently(files, width: readers.threadCount * 2) { [readers, zone = stores.timeZone] file in
      (file, try await readers.runCancellable { _ in FileMetadata(file, zone: zone) })
    } receive: {
      results.append($0)
    }
    try await stores.catalog.write { [results] connection in
      let ordered = results.sorted(on: \.file.id)
      for (file, examination) in ordered { try Self.record(examination, for: file, in: connection) }
      for case (let file, .failed(_, isWorthRetrying: false)) in ordered {
        try Pairing(file.path.name).reconsiderPartners(in: file.directory, connection)
      }
    }
    return results.contains { if case .unreachable = $0.examination { true } else { false } }
  }

  private static func record(_ examination: FileMetadata, for file: Pending, in connection: Connection) throws {
    switch examination {
    case .item(let item): try record(item, for: file, in: connection)
    case .passedOver:
      try connection.run(
        "UPDATE file SET item = NULL, pending = 0, failure = NULL, complaint = NULL WHERE id = \(file.id)")
    case .failed(let reason, let isWorthRetrying):
      try connection.run(
        """
        UPDATE file SET item = CASE WHEN \(isWorthRetrying) THEN item END, pending = \(isWorthRetrying), failure = \(reason)
        WHERE id = \(file.id)
        """)
    case .unreachable: break
    }
  }

  private static func record(_ item: FileMetadata.Description, for file: Pending, in connection: Connection) throws {
    let id: Int? = try connection.value(
      """
      INSERT INTO item (content, orientation, kind, width, height, taken, camera, duration)
      VALUES (\(item.content), \(item.orientation.rawValue), \(item.kind.rawValue), \(item.size.width), \(item.size.height),
        \(item.date?.taken.digits ?? 0), \(item.camera), \(item.duration))
      ON CONFLICT DO UPDATE SET camera = coalesce(excluded.camera, camera) RETURNING id
      """)
    let (hasTags, complaint) = (!item.tags.sets.isEmpty, item.tags.complaint)
    // Tags that cannot be read for now are not taken for tags that were removed.
    try connection.run(
      """
      UPDATE file SET item = \(id), pending = 0, failure = NULL, taken = \(item.date?.taken), date_source = \(item.date?.source),
        tags = CASE WHEN \(hasTags) OR (had_tags AND \(complaint == nil)) THEN \(Array(try JSONEncoder().encode(item.tags.sets))) END,
        had_tags = had_tags OR \(hasTags), complaint = \(complaint?.reason), complaint_about = \(complaint?.path.name)
      WHERE id = \(file.id)
      """)
    // Copies may differ in name and time. The best-founded date wins, and then the earliest.
    try connection.run(
      """
      UPDATE item SET taken = coalesce((SELECT taken FROM file WHERE item = \(id) AND taken IS NOT NULL ORDER BY date_source, taken LIMIT 1), 0)
      WHERE id = \(id)
      """)
  }
}
