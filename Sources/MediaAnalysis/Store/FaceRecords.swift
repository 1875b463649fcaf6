import Basics
import Database
import Foundation
import Platform

/// The SQL of `faces.sqlite`.
struct FaceRecords {
  typealias Face = FaceGroupAnalyzer.Face

  static let fileName = "faces.sqlite"
  /// The overlap that a new face needs with an old one in order to keep its ID.
  private static let overlapOfPredecessor = 0.4
  /// An earlier search's face counts as found again if a new face overlaps it by more than this.
  private static let overlapOfRefoundFace = 0.3

  let connection: Connection

  init(_ connection: Connection) { self.connection = connection }

  enum IDList: Sendable { case assets, entities }

  enum IDCursor: Sendable {
    case start
    case after(String)
  }

  func ids(in list: IDList, from cursor: IDCursor, limit: Int) throws -> [String] {
    let column: SQL = list == .assets ? "id" : "entity"
    let table: SQL = list == .assets ? "asset" : "placement"
    let condition: SQL =
      switch cursor {
      case .start: "1"
      case .after(let last): "\(sql: column) > \(last)"
      }
    return try connection.values(
      "SELECT DISTINCT \(sql: column) FROM \(sql: table) WHERE \(sql: condition) ORDER BY 1 LIMIT \(limit)")
  }

  func face(_ id: String) throws -> Face? { try faces(where: "face.id = \(id)").first?.face }

  func faces(afterKey key: Int, limit: Int) throws -> [(key: Int, face: Face)] {
    try faces(where: "face.key > \(key)", limit: limit)
  }

  func crop(of id: String) throws -> [UInt8]? {
    try connection.value("SELECT jpeg FROM crop JOIN face ON face.key = crop.face WHERE id = \(id)")
  }

  /// Returns the matching faces in the order in which they were stored.
  private func faces(where condition: SQL, limit: Int = -1) throws -> [(key: Int, face: Face)] {
    try connection.rows(
      """
      SELECT face.key, face.id, asset.id AS asset_id, entity, is_loose,
        x, y, width, height, confidence, quality, start, end, best
      FROM face JOIN asset ON asset.key = face.asset LEFT JOIN placement ON placement.face = face.key
      WHERE \(sql: condition) ORDER BY face.key LIMIT \(limit)
      """
    ) { row in
      let face = try Face(
        id: Face.ID(row["id", as: String.self]), assetID: .init(row["asset_id", as: String.self]),
        entityID: row["entity", as: String?.self].map { .init($0) }, bounds: CGRect(row.box()),
        confidence: row["confidence"], quality: row["quality"],
        appearance: row["start", as: Double?.self].map { try .init(start: $0, end: row["end"], best: row["best"]) },
        isLoose: row["is_loose"])
      return (try row["key"], face)
    }
  }

  /// Returns an asset's faces, or nil if the asset is not stored.
  func faces(inAsset id: String) throws -> [Face]? {
    try assetKey(id).map { try faces(where: "face.asset = \($0) AND NOT is_drawn").map(\.face) }
  }

  func faces(ofEntity id: String) throws -> [Face] { try faces(where: "entity = \(id)").map(\.face) }

  /// Returns an asset's faces, or nil unless it is stored and was analyzed from the same file by the same models.
  func storedFaces(inAsset id: String, fingerprint: String, model: String) throws -> FaceGroupAnalyzer.StoredFaces? {
    let search: Int? = try connection.value(
      "SELECT search FROM asset WHERE id = \(id) AND fingerprint = \(fingerprint) AND model = \(model)")
    guard let search, let faces = try faces(inAsset: id) else { return nil }
    return FaceGroupAnalyzer.StoredFaces(faces: faces, isFromEarlierSearch: search < FaceFinder.searchVersion)
  }

  /// Replaces an asset's faces. A new face keeps the ID of the old face in the same region.
  func replaceFaces(inAsset id: String, fingerprint: String, model: String, with fresh: [FoundFace]) throws -> [Face] {
    let found = try fresh + earlierFaces(inPhoto: id, fingerprint: fingerprint, model: model, missingFrom: fresh)
    let old = try faces(where: "asset.id = \(id) AND NOT is_drawn")
    let clusters = try old.map {
      try connection.value("SELECT cluster FROM placement WHERE face = \($0.key)", as: String.self)
    }
    let predecessors = bestPairs(found.indices, old.indices, minimum: Self.overlapOfPredecessor) { new, earlier in
      let isSameTime = abs((found[new].appearance?.best ?? 0) - (old[earlier].face.appearance?.best ?? 0)) < 1
      return isSameTime ? found[new].box.overlap(old[earlier].face.box) : 0
    }
    let date: LocalTime? = try connection.value("SELECT taken FROM asset WHERE id = \(id) AND taken IS NOT NULL")
    try connection.run("DELETE FROM asset WHERE id = \(id)")
    try connection.run(
      """
      INSERT INTO asset (id, fingerprint, model, search, taken)
      VALUES (\(id), \(fingerprint), \(model), \(FaceFinder.searchVersion), \(date))
      """)
    let asset = connection.lastRowID
    var taken = Set(old.map(\.face.id.rawValue))
    for (index, face) in found.enumerated() {
      var faceID = predecessors[index].map { old[$0].face.id.rawValue } ?? face.derivedID(inAsset: id)
      while predecessors[index] == nil && !taken.insert(faceID).inserted { faceID = face.derivedID(inAsset: faceID) }
      try connection.run(
        """
        INSERT INTO face (id, asset, x, y, width, height, confidence, quality, start, end, best, vector, former_cluster)
        VALUES (\(faceID), \(asset), \(face.box), \(Double(face.confidence)), \(Double(face.quality)),
          \(face.appearance?.start), \(face.appearance?.end), \(face.appearance?.best), \(face.vector.bytes),
          \(predecessors[index].flatMap { clusters[$0] }))
        """)
      try connection.run("INSERT INTO crop VALUES (\(connection.lastRowID), \(face.crop))")
    }
    if !found.isEmpty || !old.isEmpty { try noteChange() }
    return try faces(where: "face.asset = \(asset)").map(\.face)
  }

  /// Returns the faces that an earlier version of the search found in this photo and the new one missed. They are kept
  /// because the user may have named them.
  private func earlierFaces(inPhoto id: String, fingerprint: String, model: String, missingFrom fresh: [FoundFace])
    throws
    -> [FoundFace]
  {
    let earlier = try connection.rows(
      """
      SELECT x, y, width, height, confidence, quality, vector, jpeg
      FROM asset JOIN face ON face.asset = asset.key JOIN crop ON crop.face = face.key
      WHERE asset.id = \(id) AND fingerprint = \(fingerprint) AND model = \(model)
        AND search < \(FaceFinder.searchVersion) AND start IS NULL AND NOT is_drawn ORDER BY face.key
      """
    ) { row in
      try FoundFace(
        box: row.box(), confidence: row["confidence"], quality: row["quality"],
        vector: FaceVector(bytes: row["vector"]), crop: row["jpeg"])
    }
    return earlier.filter { face in fresh.allSatisfy { $0.box.overlap(face.box) <= Self.overlapOfRefoundFace } }
  }

  func drawnIDs() throws -> [String] { try connection.values("SELECT id FROM face WHERE is_drawn") }

  /// Stores a face that the caller drew, if its asset is stored. Replacing the asset's faces removes it.
  func insertDrawn(_ face: FoundFace, as id: String, inAsset asset: String) throws {
    let added = try connection.run(
      """
      INSERT OR IGNORE INTO face (id, asset, x, y, width, height, confidence, quality, vector, is_drawn)
      SELECT \(id), key, \(face.box), \(face.confidence), \(face.quality), \(face.vector.bytes), 1
      FROM asset WHERE id = \(asset)
      """)
    if added > 0 { try noteChange() }
  }

  /// Sets an asset's date. If it has changed, the next update groups the asset's faces again.
  func setTaken(_ taken: LocalTime?, ofAsset id: String) throws {
    let changed: Int? = try connection.value(
      "UPDATE asset SET taken = \(taken) WHERE id = \(id) AND taken IS NOT \(taken) RETURNING key")
    guard let changed else { return }
    let placed = try connection.run(
      """
      UPDATE face SET former_cluster = placement.cluster FROM placement
      WHERE asset = \(changed) AND placement.face = face.key
      """)
    try connection.run("DELETE FROM placement WHERE face IN (SELECT key FROM face WHERE asset = \(changed))")
    if placed > 0 { try noteChange() }
  }

  func deleteAsset(_ id: String) throws { try delete(from: "asset", where: "id = \(id)") }
  func deleteAllAssets() throws { try delete(from: "asset", where: "1") }
  func deleteFace(_ id: String) throws { try delete(from: "face", where: "id = \(id)") }

  private func delete(from table: SQL, where condition: SQL) throws {
    if try connection.run("DELETE FROM \(sql: table) WHERE \(sql: condition)") > 0 { try noteChange() }
  }

  var isStale: Bool {
    get throws { try connection.count("SELECT changes > grouped AND EXISTS (SELECT 1 FROM face) FROM state") != 0 }
  }

  private func assetKey(_ id: String) throws -> Int? { try connection.value("SELECT key FROM asset WHERE id = \(id)") }
  private func noteChange() throws { try connection.run("UPDATE state SET changes = changes + 1") }
}

extension FoundFace {
  /// Derives an ID from the face's position, so that scanning again after a wipe gives the same IDs.
  func derivedID(inAsset asset: String) -> String {
    let position = [box.midX * 200, box.midY * 200, (appearance?.start ?? 0) * 10].map { Int($0) }
    return "f" + ShortID.derived(from: "\(asset) \(position)", length: 12)
  }
}
