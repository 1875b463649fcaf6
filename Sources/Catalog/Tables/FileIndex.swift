import Basics
import Database
import Foundation
import Metadata
import Model

/// What a directory listing says about a file. The file is read again only when this changes.
package struct FileStamp: Equatable, Sendable {
  package let size: Int
  package let modified: Int
  /// A number that changes with the size or time of any of the file's sidecars.
  package let sidecars: Int

  package init(size: Int, modified: Int, sidecars: Int) {
    self.size = size
    self.modified = modified
    self.sidecars = sidecars
  }
}

/// A file that waits to be read, with just enough to order the work and estimate the time left.
package struct WaitingFile: Sendable {
  package let id: FileID
  /// The kind that the file's name suggests.
  package let likelyKind: Item.Kind
  package let bytes: Int
  /// Whether it was an item when it was last read.
  package let isKnown: Bool
}

/// A file whose content ID another file has too.
package struct ComparedFile: Sendable {
  package let id: FileID
  package let path: BytePath
  package let kind: Item.Kind
  package let version: Int?
  package var rest: String?
  package var isOffline = false

  package init(id: FileID, path: BytePath, kind: Item.Kind, version: Int?, rest: String? = nil, isOffline: Bool = false)
  {
    self.id = id
    self.path = path
    self.kind = kind
    self.version = version
    self.rest = rest
    self.isOffline = isOffline
  }
}

/// The catalog's files. `CROSS JOIN` makes SQLite start from the table on its left, here and in the other indexes.
package struct FileIndex {
  /// The files of one directory, by name.
  package typealias Listed = [BytePath: (stamp: FileStamp, isOffline: Bool)]

  /// Whether a row of `file` may be opened in this scan.
  static let isUsable: SQL = "NOT file.offline AND NOT file.suspect AND file.failure IS NULL"

  /// The most namesakes that are considered for a file, since each may have to be compared with every other.
  private static let mostNamesakes = 12

  private let connection: Connection

  init(_ connection: Connection) { self.connection = connection }

  // MARK: Listing

  package func listed(in directory: DirectoryID) throws -> Listed {
    var files: Listed = [:]
    try connection.each("SELECT name, size, modified, sidecar_stamp, offline FROM file WHERE directory = \(directory)")
    { row in
      let stamp = try FileStamp(size: row["size"], modified: row["modified"], sidecars: row["sidecar_stamp"])
      try files[row["name"]] = (stamp, row["offline"])
    }
    return files
  }

  /// Records a new or changed file, which then waits to be read.
  package func put(
    _ name: BytePath, in directory: DirectoryID, stamp: FileStamp, sidecars: BytePath?, distantSidecar: BytePath?
  ) throws {
    let pairing = Pairing(name)
    try connection.run(
      """
      INSERT INTO file (directory, name, size, modified, sidecars, sidecar_stamp, stem, role, distant_sidecar)
      VALUES (\(directory), \(name), \(stamp.size), \(stamp.modified), \(sidecars), \(stamp.sidecars),
        \(pairing.stem), \(pairing.role), \(distantSidecar))
      ON CONFLICT DO UPDATE SET size = excluded.size, modified = excluded.modified, sidecars = excluded.sidecars,
        sidecar_stamp = excluded.sidecar_stamp, distant_sidecar = excluded.distant_sidecar,
        pending = 1, failure = NULL, suspect = 0, offline = 0
      """)
  }

  package func remove(_ name: BytePath, in directory: DirectoryID) throws {
    try connection.run("DELETE FROM file WHERE directory = \(directory) AND name = \(name)")
  }

  /// Removes the files at these paths. Paths that are not in the catalog are ignored.
  package func remove(at paths: [BytePath]) throws {
    for path in paths {
      guard let directory = try DirectoryIndex(connection).record(at: path.parent)?.id else { continue }
      try remove(path.name, in: directory)
      try reconsiderPartners(of: path.name, in: directory)
    }
  }

  package func setOffline(_ isOffline: Bool, _ name: BytePath, in directory: DirectoryID) throws {
    try connection.run("UPDATE file SET offline = \(isOffline) WHERE directory = \(directory) AND name = \(name)")
  }

  package func setAllOffline(in directory: DirectoryID) throws {
    try connection.run("UPDATE file SET offline = 1 WHERE directory = \(directory) AND NOT offline")
  }

  package func hasOffline() throws -> Bool { try connection.exists("SELECT 1 FROM file WHERE offline") }

  /// Has the other files with this stem read again. When a file appears, disappears or fails permanently, they may pair
  /// or share a sidecar differently.
  package func reconsiderPartners(of name: BytePath, in directory: DirectoryID) throws {
    let pairing = Pairing(name)
    guard pairing.role != .unknown else { return }
    try connection.run(
      """
      UPDATE file SET pending = 1
      WHERE directory = \(directory) AND stem = \(pairing.stem) AND role <> \(Pairing.Role.unknown)
        AND failure IS NULL AND NOT pending
      """)
  }

  // MARK: Reading

  package func isCurrent(readerVersion version: Int) throws -> Bool {
    let neverReadByIt: SQL =
      "file INDEXED BY file_pending WHERE pending AND item IS NOT NULL AND encoding IS NULL AND \(sql: Self.isUsable)"
    return try connection.exists(
      """
      SELECT 1 FROM state WHERE (reader_version = \(version) OR NOT EXISTS (SELECT 1 FROM file))
        AND NOT EXISTS (SELECT 1 FROM \(sql: neverReadByIt))
      """)
  }

  /// Makes every file wait to be read again if the last scan used another version of the reader.
  package func adopt(readerVersion version: Int) throws {
    guard try connection.run("UPDATE state SET reader_version = \(version) WHERE reader_version <> \(version)") > 0
    else { return }
    // A failed file may have crashed its decoder, so it becomes a suspect and is checked before this process opens it.
    try connection.run("UPDATE file SET pending = 1, suspect = suspect OR failure IS NOT NULL, failure = NULL")
    try renewPairings()
  }

  private func renewPairings() throws {
    var changed: [(id: FileID, pairing: Pairing)] = []
    try connection.each("SELECT id, name, stem, role FROM file") { row in
      let pairing = Pairing(try row["name"])
      if try pairing.stem != row["stem"] || pairing.role.rawValue != row["role"] {
        changed.append((try row["id"], pairing))
      }
    }
    for (id, pairing) in changed {
      try connection.run("UPDATE file SET stem = \(pairing.stem), role = \(pairing.role) WHERE id = \(id)")
    }
  }

  /// Returns the files that wait to be read. The last modified come first, since they are probably the newest photos.
  package func waiting() throws -> [WaitingFile] {
    try connection.rows(
      """
      SELECT id, role, size, item IS NOT NULL AS is_known FROM file INDEXED BY file_pending
      WHERE pending AND \(sql: Self.isUsable) ORDER BY modified DESC, id
      """
    ) { row in
      let role: Pairing.Role = try row["role"]
      return try WaitingFile(
        id: row["id"], likelyKind: role == .video ? .video : .photo, bytes: row["size"], isKnown: row["is_known"])
    }
  }

  package func unread(among files: [FileID]) throws -> [UnreadFile] {
    var lists: [BytePath: ExportLists?] = [:]
    return try connection.rows(
      """
      SELECT file.id, path, name, modified, sidecars, directory, stem, last_content, end_offset, end_hash,
        own_orientation, offered_orientation, is_turned, distant_sidecar
      FROM file CROSS JOIN directory ON directory.id = file.directory
      WHERE file.id IN \(list: files) AND pending AND \(sql: Self.isUsable) ORDER BY file.id
      """
    ) { row in
      var file = try UnreadFile(
        id: row["id"], path: row.filePath(), modified: row["modified"], sidecars: row.fileNames("sidecars"))
      file.distantSidecar = try row["distant_sidecar"]
      file.lists = try lists[file.path.parent] ?? DirectoryIndex(connection).lists(at: file.path.parent)
      lists[file.path.parent] = .some(file.lists)
      file.namesakes = try namesakes(of: file.path, in: row["directory"], stem: row["stem"])
      if let content = try row["last_content", as: ContentID?.self] {
        file.earlier = try (content, FileEnd(offset: row["end_offset"], hash: row["end_hash"]))
      }
      let ownOrientation: Orientation? = try row["own_orientation"]
      file.earlierRotation = try ownOrientation.map {
        try Rotation(own: $0, offered: row["offered_orientation"], isTurned: row["is_turned"])
      }
      return file
    }
  }

  private func namesakes(of path: BytePath, in directory: DirectoryID, stem: String) throws -> [Namesake] {
    try connection.rows(
      """
      SELECT name, sidecars FROM file INDEXED BY file_by_stem WHERE directory = \(directory) AND stem = \(stem)
        AND name <> \(path.name) AND role <> \(Pairing.Role.unknown) AND (failure IS NULL OR may_pass)
      ORDER BY name LIMIT \(Self.mostNamesakes)
      """
    ) { try Namesake(path: path.parent / $0["name", as: BytePath.self], sidecars: $0.fileNames("sidecars")) }
  }

  /// Records that a file is not an item, because it is half of a pair or is neither a photo nor a video.
  package func passOver(_ file: FileID, asHalfOf photo: BytePath?) throws {
    try connection.run(
      "UPDATE file SET item = NULL, pending = 0, failure = NULL, complaint = NULL, half_of = \(photo?.name) WHERE id = \(file)"
    )
  }

  /// Returns a file that holds this content and is not waiting to be read. It prefers one whose `rest` is known.
  package func holder(of content: ContentID) throws -> ComparedFile? {
    let holders: SQL = """
      SELECT file.id, path, name, kind, version, rest, file.offline FROM item CROSS JOIN file ON file.item = item.id
      CROSS JOIN directory ON directory.id = file.directory WHERE content = \(content) AND NOT pending
      """
    for condition: SQL in ["rest IS NOT NULL", Self.isUsable, "1"] {
      let found = try connection.rows("\(sql: holders) AND \(sql: condition) LIMIT 1") {
        try ComparedFile(
          id: $0["id"], path: $0.filePath(), kind: $0["kind"], version: $0["version"], rest: $0["rest"],
          isOffline: $0["offline"])
      }
      if let first = found.first { return first }
    }
    return nil
  }

  package func setRest(_ rest: String, of file: FileID) throws {
    try connection.run("UPDATE file SET rest = \(rest) WHERE id = \(file)")
  }

  package func readAgain(holding contents: [ContentID]) throws {
    try connection.run(
      "UPDATE file SET pending = 1 WHERE item IN (SELECT id FROM item WHERE content IN \(list: contents))")
  }

  // MARK: Failing

  /// Records trouble with one file. The other copies of its item are not affected.
  package func record(_ trouble: FileTrouble, with file: FileID) throws {
    switch trouble {
    case .changed, .unreachable, .unread: try connection.run("UPDATE file SET pending = 1 WHERE id = \(file)")
    case .failed(let reason, mayPass: true):
      try connection.run("UPDATE file SET failure = \(reason), may_pass = 1 WHERE id = \(file)")
    case .failed(let reason, mayPass: false):
      let failed: [(name: BytePath, directory: DirectoryID)] = try connection.rows(
        """
        UPDATE file SET item = NULL, pending = 0, failure = \(reason), may_pass = 0, suspect = 0, half_of = NULL
        WHERE id = \(file) RETURNING name, directory
        """
      ) { try ($0["name"], $0["directory"]) }
      for (name, directory) in failed { try reconsiderPartners(of: name, in: directory) }
    }
  }

  /// Clears the failures that may have passed. A file whose sidecar could not be read is read again, and any other file
  /// continues at the step that failed.
  package func retryPassingFailures() throws {
    // A file that could not be read gave no evidence of a pair, so the RAW files and videos of its stem are read again.
    try connection.run(
      """
      UPDATE file SET pending = 1 WHERE id IN (SELECT other.id FROM file failed CROSS JOIN file other USING (directory, stem)
        WHERE failed.may_pass AND failed.failure IS NOT NULL AND other.failure IS NULL
          AND other.role IN (\(Pairing.Role.raw), \(Pairing.Role.video)))
      """)
    try connection.run(
      """
      UPDATE file SET failure = NULL, may_pass = 0, pending = pending OR complaint IS NOT NULL OR failure IS NULL
      WHERE may_pass
      """
    )
  }

  package func id(at path: BytePath) throws -> FileID? {
    try connection.value(
      "SELECT id FROM file WHERE name = \(path.name) AND directory = (SELECT id FROM directory WHERE path = \(path.parent))"
    )
  }

  /// Returns the item and the file that are shown for a path. For the RAW file or the video of a pair, that is its
  /// photo.
  package func shownFile(for path: BytePath) throws -> (item: ItemID, path: BytePath)? {
    try connection.rows(
      """
      SELECT shown.item, shown.name FROM file CROSS JOIN file shown USING (directory, stem)
      WHERE file.id = \(try id(at: path)) AND shown.item IS NOT NULL AND shown.name = coalesce(file.half_of, file.name)
      """
    ) { try (item: $0["item", as: ItemID.self], path: path.parent / $0["name", as: BytePath.self]) }.first
  }

  /// The RAW file and the video that are one item with the photo at this path.
  package func halves(of photo: BytePath) throws -> [BytePath] {
    try connection.values(
      """
      SELECT half.name FROM file CROSS JOIN file half USING (directory, stem)
      WHERE file.id = \(try id(at: photo)) AND half.half_of = file.name ORDER BY half.name
      """, as: BytePath.self
    ).map { photo.parent / $0 }
  }

  package func setSuspect(_ isSuspect: Bool, _ file: FileID) throws {
    try connection.run("UPDATE file SET suspect = \(isSuspect) WHERE id = \(file)")
  }

  /// Returns the suspect files that this scan has not checked yet.
  package func suspects() throws -> [(id: FileID, path: BytePath)] {
    try connection.rows(
      """
      SELECT file.id, path, name FROM file CROSS JOIN directory ON directory.id = file.directory
      WHERE suspect AND NOT file.offline AND file.failure IS NULL
      """
    ) { try ($0["id"], $0.filePath()) }
  }

  // MARK: Tags

  /// Returns files with face tags that are not imported yet, and whose faces this analysis has found. It returns one
  /// file for each content, because the catalog shows the effect of a batch only after the whole batch.
  package func tagged(once analysis: AnalysisID, limit: Int) throws -> [(id: FileID, asset: Asset, sets: [TagSet])] {
    try connection.rows(
      """
      SELECT min(file.id) AS file_id, \(sql: ItemIndex.assetColumns), tags
      FROM file CROSS JOIN item ON item.id = file.item
      CROSS JOIN analysis_state state ON state.item = item.id AND analysis = \(analysis)
      WHERE tags IS NOT NULL AND NOT due AND state.failure IS NULL GROUP BY item.content ORDER BY file_id LIMIT \(limit)
      """
    ) { row in
      let tags = Data(try row["tags", as: [UInt8].self])
      return try (row["file_id"], row.asset(), (try? JSONDecoder().decode([TagSet].self, from: tags)) ?? [])
    }
  }

  /// Clears the tags of these files, and of their copies that have the very same tags.
  package func clearTags(of files: [FileID]) throws {
    try connection.run(
      """
      UPDATE file SET tags = NULL WHERE id IN (SELECT copy.id FROM file done CROSS JOIN file copy INDEXED BY file_tagged
        ON copy.item = done.item AND copy.tags = done.tags WHERE done.id IN \(list: files) AND copy.tags IS NOT NULL)
        OR id IN \(list: files)
      """)
  }

  /// Drops the tags that still wait, and has their files read again.
  package func dropWaitingTags() throws {
    try connection.run("UPDATE file SET tags = NULL, pending = 1 WHERE tags IS NOT NULL")
  }

  package func count(holding content: ContentID) throws -> Int {
    try connection.count("SELECT count(*) FROM item JOIN file ON file.item = item.id WHERE item.content = \(content)")
  }
}
