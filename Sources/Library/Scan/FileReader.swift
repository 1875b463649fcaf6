import Basics
import Database
import Foundation
import Media
import Model
import Platform

/// Reads new and changed files, without decoding them, to learn which item each is.
struct FileReader {
  struct Pending: Sendable {
    let id: Int
    let path: BytePath
    let modified: Int
  }

  struct Description: Sendable {
    var content: String
    var orientation = Orientation.upright
    var kind = Item.Kind.photo
    var size: PixelSize
    var taken: LocalTime?
    var camera: String?
    var duration = 0.0
  }

  enum Finding: Sendable {
    case item(Description)
    case failed(String, isWorthRetrying: Bool)
    case unreachable
  }

  static let videoExtensions = ["mp4", "m4v", "mov", "mkv", "webm", "avi", "mts", "m2ts", "3gp"]
  static let isPending: SQL = "file CROSS JOIN directory ON directory.id = file.directory WHERE pending AND NOT offline"

  let stores: Stores
  let readers: WorkerPool

  func pending(after id: Int, limit: Int) async throws -> [Pending] {
    try await stores.catalog.read {
      try $0.rows(
        "SELECT file.id, path, name, modified FROM \(sql: Self.isPending) AND file.id > \(id) ORDER BY file.id LIMIT \(limit)"
      ) {
        Pending(id: $0.next(), path: $0.next(BytePath.self) / $0.next(BytePath.self), modified: $0.next())
      }
    }
  }

  /// Returns whether some file had gone since it was listed.
  func read(_ files: [Pending]) async throws -> Bool {
    var findings: [(file: Pending, finding: Finding)] = []
    try await forEachConcurrently(files, width: readers.threadCount * 2) { [readers, zone = stores.timeZone] file in
      (file, try await readers.runCancellable { _ in Self.examine(file, zone: zone) })
    } receive: {
      findings.append($0)
    }
    try await stores.catalog.write { [findings] connection in
      for (file, finding) in findings.sorted(on: \.file.id) { try Self.record(finding, for: file, in: connection) }
    }
    return findings.contains { if case .unreachable = $0.finding { true } else { false } }
  }

  private static func examine(_ file: Pending, zone: TimeZone) -> Finding {
    do {
      if videoExtensions.contains(file.path.fileExtension) {
        let (info, content) = try VideoInfo.describe(file.path)
        let taken = info.taken(in: zone) ?? LocalTime(secondsSince1970: file.modified / 1_000_000_000, in: zone)
        return .item(
          Description(
            content: content, orientation: info.orientation, kind: .video, size: info.size, taken: taken,
            camera: info.camera, duration: info.duration))
      }
      let photo = try Photo(path: file.path)
      let taken = photo.exif.taken ?? LocalTime(secondsSince1970: file.modified / 1_000_000_000, in: zone)
      return .item(
        Description(
          content: photo.contentID, orientation: photo.orientation, size: photo.size, taken: taken,
          camera: photo.exif.camera))
    } catch let error as SystemError {
      // Mending a file's permissions changes neither its size nor its time.
      return error.isUnreachable ? .unreachable : .failed(error.cause, isWorthRetrying: true)
    } catch {
      return .failed((error as? MediaError)?.cause ?? "\(error)", isWorthRetrying: false)
    }
  }

  private static func record(_ finding: Finding, for file: Pending, in connection: Connection) throws {
    switch finding {
    case .item(let item):
      let id: Int? = try connection.value(
        """
        INSERT INTO item (content, orientation, kind, width, height, taken, camera, duration)
        VALUES (\(item.content), \(item.orientation.rawValue), \(item.kind.rawValue), \(item.size.width),
          \(item.size.height), \(item.taken?.digits ?? 0), \(item.camera), \(item.duration))
        ON CONFLICT DO UPDATE SET taken = excluded.taken, camera = excluded.camera RETURNING id
        """)
      try connection.run("UPDATE file SET item = \(id), pending = 0, failure = NULL WHERE id = \(file.id)")
    case .failed(let reason, let isWorthRetrying):
      try connection.run(
        """
        UPDATE file SET item = CASE WHEN \(isWorthRetrying) THEN item END, pending = \(isWorthRetrying), failure = \(reason)
        WHERE id = \(file.id)
        """)
    case .unreachable: break
    }
  }
}
