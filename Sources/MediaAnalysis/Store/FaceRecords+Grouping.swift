import Basics
import Database
import Foundation

extension FaceRecords {
  /// Everything that a grouping starts from, read in one transaction.
  struct Snapshot: Sendable {
    var faces: FaceTable
    /// The faces that other models found. They are never compared, so each forms a group of its own.
    var foreign: [(key: Int, id: String)]
    var changes: Int
    var sinceFull: Int
  }

  func snapshot(models: FaceModelPair, only ids: [String]? = nil) throws -> Snapshot {
    let otherAssets = Set<Int>(try connection.values("SELECT key FROM asset WHERE model <> \(models.name)"))
    let count = try ids?.count ?? connection.count("SELECT count(*) FROM face")
    var snapshot = Snapshot(
      faces: FaceTable(capacity: count, children: models.grouping.children), foreign: [],
      changes: try connection.count("SELECT changes FROM state"),
      sinceFull: try connection.count("SELECT since_full FROM state"))
    try connection.each(
      """
      SELECT key, id, asset, quality, coalesce(start, 0) AS start, coalesce(end, 0) AS end,
        coalesce(cluster, former_cluster) AS cluster, entity, is_loose IS 1 AS is_loose,
        (SELECT taken FROM asset WHERE asset.key = face.asset) AS taken, vector
      FROM face LEFT JOIN placement ON placement.face = face.key
      WHERE \(sql: ids.map { "id IN \(list: $0)" } ?? "1") ORDER BY key
      """
    ) { row in
      let entry = try FaceTable.Entry(
        key: row["key"], id: row["id"], asset: row["asset"], quality: row["quality"], start: row["start"],
        end: row["end"],
        cluster: row["cluster"], entity: row["entity"], isLoose: row["is_loose"],
        taken: row["taken", as: LocalTime?.self].map { Float($0.inYears) })
      let vector = try row.column("vector").bytes
      if otherAssets.contains(entry.asset) || vector.count != FaceVector.length * 2 {
        if entry.entity == nil { snapshot.foreign.append((entry.key, entry.id)) }
      } else {
        snapshot.faces.append(entry, fixedPoint: vector)
      }
    }
    return snapshot
  }

  /// Returns every face that these models found, with only what a comparison needs.
  func looks(models: FaceModelPair) throws -> FaceTable {
    var faces = FaceTable(
      capacity: try connection.count("SELECT count(*) FROM face"), children: models.grouping.children)
    try connection.each(
      """
      SELECT face.id, quality, taken, vector FROM asset CROSS JOIN face ON face.asset = asset.key
      WHERE model = \(models.name) AND length(vector) = \(FaceVector.length * 2)
      """
    ) { row in
      let entry = try FaceTable.Entry(
        key: 0, id: row["id"], asset: 0, quality: row["quality"], start: 0, end: 0,
        taken: row["taken", as: LocalTime?.self].map { Float($0.inYears) })
      faces.append(entry, fixedPoint: try row.column("vector").bytes)
    }
    return faces
  }

  func faceCountToCluster() throws -> Int {
    guard try isStale else { return 0 }
    let faceCount = try connection.count("SELECT count(*) FROM face")
    let newCount = try faceCount - connection.count("SELECT count(*) FROM placement")
    let sinceFull = try connection.count("SELECT since_full FROM state")
    return Grouping.startsAfresh(faceCount: faceCount, newCount: newCount, sinceFull: sinceFull) ? faceCount : newCount
  }

  var constraints: FaceGroupAnalyzer.Constraints {
    get throws {
      let stored = try connection.value("SELECT constraints FROM state", as: [UInt8].self)
      return try stored.map { try JSONDecoder().decode(FaceGroupAnalyzer.Constraints.self, from: Data($0)) } ?? .init()
    }
  }

  func keep(_ constraints: FaceGroupAnalyzer.Constraints?) throws {
    try connection.run(
      "UPDATE state SET constraints = \(try constraints.map { [UInt8](try JSONEncoder().encode($0)) })")
  }

  func keepLabel(_ label: String) throws { try connection.run("UPDATE state SET constraints_label = \(label)") }

  /// Returns whether the last grouping used the constraints with this label. It is always true for a store that has
  /// never held a face.
  func wasGrouped(under label: String) throws -> Bool {
    try connection.count("SELECT constraints_label IS \(label) OR changes = 0 FROM state") != 0
  }

  func revision() throws -> Int { try connection.count("SELECT revision FROM state") }

  /// Returns a value that changes whenever a face is stored, removed or dated.
  func faceStamp() throws -> String { try connection.value("SELECT identity || ' ' || changes FROM state") ?? "" }

  func placements(since revision: Int, andOf ids: [Face.ID]) throws -> [FaceGroupAnalyzer.Placement] {
    let placed: SQL = "SELECT id, entity, is_loose FROM placement JOIN face ON face.key = placement.face"
    return try connection.rows(
      """
      \(sql: placed) WHERE revision > \(revision)
      UNION ALL \(sql: placed) WHERE id IN \(list: ids.map(\.rawValue)) AND +revision <= \(revision)
      """
    ) { row in
      try FaceGroupAnalyzer.Placement(
        face: Face.ID(row["id", as: String.self]), entity: .init(row["entity", as: String.self]),
        isLoose: row["is_loose"])
    }
  }

  /// Stores a grouping, writing only the placements that changed. A face that was deleted meanwhile is skipped.
  func save(_ grouping: Grouping, of snapshot: Snapshot) throws {
    let revision = try connection.count("SELECT revision + 1 FROM state")
    func place(_ key: Int, cluster: String, entity: String, isLoose: Bool = false) throws {
      try connection.run(
        """
        INSERT OR REPLACE INTO placement
        SELECT key, \(cluster), \(entity), \(revision), \(isLoose) FROM face WHERE key = \(key)
        """)
    }
    for (index, entry) in snapshot.faces.entries.enumerated() {
      let cluster = grouping.clusters[index]
      let entity = grouping.entities[index]
      let isLoose = grouping.areLoose[index]
      guard (entry.cluster, entry.entity, entry.isLoose) != (cluster, entity, isLoose) else { continue }
      try place(entry.key, cluster: cluster, entity: entity, isLoose: isLoose)
    }
    for face in snapshot.foreign {
      let id = GroupIDs.id(from: face.id)
      try place(face.key, cluster: id, entity: id)
    }
    try connection.run(
      "UPDATE state SET revision = \(revision), grouped = \(snapshot.changes), since_full = \(grouping.sinceFull)")
  }
}
