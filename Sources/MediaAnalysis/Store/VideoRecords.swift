import Database
import Foundation

/// The SQL of `videos.sqlite`.
struct VideoRecords {
  static let fileName = "videos.sqlite"
  static let schema = Schema(
    identifier: 0x4C6B_5669,
    present: """
      CREATE TABLE video (
        key INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, fingerprint TEXT NOT NULL,
        digest BLOB NOT NULL, key_frame BLOB NOT NULL, faces BLOB
      );
      CREATE TABLE preview (video INTEGER NOT NULL REFERENCES video ON DELETE CASCADE, time REAL NOT NULL, jpeg BLOB NOT NULL);
      CREATE INDEX preview_by_time ON preview (video, time);
      """)

  let connection: Connection

  init(_ connection: Connection) { self.connection = connection }

  func digest(of id: String) throws -> VideoDigest? {
    Self.decode(try connection.value("SELECT digest FROM video WHERE id = \(id)"))
  }

  func findings(of id: String, fingerprint: String) throws -> VideoFindings? {
    try connection.rows("SELECT digest, key_frame, faces FROM video WHERE id = \(id) AND fingerprint = \(fingerprint)")
    { row -> VideoFindings? in
      guard let digest: VideoDigest = Self.decode(try row["digest"]) else { return nil }
      let keyFrame: [UInt8] = try row["key_frame"]
      let faces: [FoundFace]? = Self.decode(try row["faces"])
      return VideoFindings(
        digest: digest, keyFrame: keyFrame, faces: faces.map { .success($0) } ?? .failure(.faceGroupProcessing))
    }.first ?? nil
  }

  func preview(of id: String, at time: Double) throws -> [UInt8]? {
    try connection.value(
      "SELECT jpeg FROM preview WHERE video = (SELECT key FROM video WHERE id = \(id)) AND time <= \(max(time, 0)) ORDER BY time DESC LIMIT 1"
    )
  }

  func keyFrame(of id: String) throws -> [UInt8]? {
    try connection.value("SELECT key_frame FROM video WHERE id = \(id)")
  }
  func ids() throws -> [String] { try connection.values("SELECT id FROM video") }
  func delete(_ ids: [String]) throws { try connection.run("DELETE FROM video WHERE id IN \(list: ids)") }

  func save(_ findings: VideoFindings, of id: String, fingerprint: String, keepingFaces: Bool) throws {
    let faces = keepingFaces ? try? findings.faces.get() : nil
    try connection.run("DELETE FROM video WHERE id = \(id)")
    try connection.run(
      """
      INSERT INTO video (id, fingerprint, digest, key_frame, faces)
      VALUES (\(id), \(fingerprint), \(try Self.encode(findings.digest)), \(findings.keyFrame), \(try faces.map(Self.encode)))
      """)
    let key = connection.lastRowID
    for (time, jpeg) in findings.previews {
      try connection.run("INSERT INTO preview VALUES (\(key), \(time), \(jpeg))")
    }
  }

  private static func encode(_ value: some Encodable) throws -> [UInt8] { Array(try JSONEncoder().encode(value)) }

  /// Returns nil for data that cannot be decoded, so that the video is analyzed again.
  private static func decode<Value: Decodable>(_ bytes: [UInt8]?) -> Value? {
    bytes.flatMap { try? JSONDecoder().decode(Value.self, from: Data($0)) }
  }
}
