import Basics

extension FaceGroupAnalyzer {
  private static let pageSize = 500

  /// Every face, in the order in which they were stored.
  public var allFaces: some AsyncSequence<Face, any Error> & Sendable {
    PagedSequence(start: 0) { [self] after in
      let page = try await fetch { try $0.faces(afterKey: after, limit: Self.pageSize) }
      return (page.map(\.face), page.last?.key)
    }
  }

  /// Every asset, including those without faces, in order of ID.
  public var allAssetIDs: some AsyncSequence<MediaIntelligenceImageAsset.ID, any Error> & Sendable {
    eachID(in: .assets) { _, id in MediaIntelligenceImageAsset.ID(id) }
  }

  /// Every entity, in order of ID.
  public var allEntities: some AsyncSequence<Entity, any Error> & Sendable {
    eachID(in: .entities) { records, id in
      try records.faces(ofEntity: id).max(on: \.quality).map { Entity(id: .init(id), bestFaceID: $0.id) }
    }
  }

  /// Every entity with its faces, in order of ID.
  public var allFacesByEntityID: some AsyncSequence<(entityID: Entity.ID, faces: [Face]), any Error> & Sendable {
    eachID(in: .entities, Self.faces)
  }

  /// Every entity with the assets that show it, in order of ID.
  public var allAssetIDsByEntityID:
    some AsyncSequence<(entityID: Entity.ID, assetIDs: [MediaIntelligenceImageAsset.ID]), any Error> & Sendable
  {
    eachID(in: .entities, Self.assetIDs)
  }

  /// Returns the faces with these IDs, in the order given. Unknown IDs are skipped.
  public func fetchFaces(_ faceIDs: [Face.ID]) throws -> some AsyncSequence<Face, any Error> & Sendable {
    each(faceIDs.map(\.rawValue)) { records, id in try records.face(id) }
  }

  /// Returns the faces of these entities, in the order given. Unknown IDs are skipped.
  public func fetchFaces(for entityIDs: [Entity.ID]) throws
    -> some AsyncSequence<(entityID: Entity.ID, faces: [Face]), any Error> & Sendable
  {
    each(entityIDs.map(\.rawValue), Self.faces)
  }

  /// Returns the faces in these assets, in the order given. Unknown IDs are skipped.
  public func fetchFaces(in assetIDs: [MediaIntelligenceImageAsset.ID]) throws
    -> some AsyncSequence<(assetID: MediaIntelligenceImageAsset.ID, faces: [Face]), any Error> & Sendable
  {
    each(assetIDs.map(\.rawValue)) { records, id in
      try records.faces(inAsset: id).map { (assetID: MediaIntelligenceImageAsset.ID(id), faces: $0) }
    }
  }

  /// Returns the assets that show these entities, in the order given. Unknown IDs are skipped.
  public func fetchAssetIDs(for entityIDs: [Entity.ID]) throws
    -> some AsyncSequence<(entityID: Entity.ID, assetIDs: [MediaIntelligenceImageAsset.ID]), any Error> & Sendable
  {
    each(entityIDs.map(\.rawValue), Self.assetIDs)
  }

  /// Returns a square JPEG of the face, at most 256 pixels across, or nil for an unknown ID.
  public func crop(of faceID: Face.ID) async throws -> [UInt8]? {
    try await fetch { try $0.crop(of: faceID.rawValue) }
  }

  @Sendable private static func faces(_ records: FaceRecords, _ id: String) throws -> (
    entityID: Entity.ID, faces: [Face]
  )? {
    let faces = try records.faces(ofEntity: id)
    return faces.isEmpty ? nil : (.init(id), faces)
  }

  @Sendable private static func assetIDs(_ records: FaceRecords, _ id: String) throws
    -> (entityID: Entity.ID, assetIDs: [MediaIntelligenceImageAsset.ID])?
  {
    try faces(records, id).map { ($0.entityID, $0.faces.map(\.assetID).unique) }
  }

  private func each<Element>(_ ids: [String], _ load: @escaping @Sendable (FaceRecords, String) throws -> Element?)
    -> PagedSequence<Element, Int>
  {
    let ids = ids.unique
    return PagedSequence(start: 0) { [self] start in
      let end = min(start + Self.pageSize, ids.count)
      return (
        try await fetch { records in try ids[start..<end].compactMap { try load(records, $0) } },
        end < ids.count ? end : nil
      )
    }
  }

  private func eachID<Element>(
    in list: FaceRecords.IDList, _ load: @escaping @Sendable (FaceRecords, String) throws -> Element?
  ) -> PagedSequence<Element, FaceRecords.IDCursor> {
    PagedSequence(start: .start) { [self] cursor in
      try await fetch { records in
        let ids = try records.ids(in: list, from: cursor, limit: Self.pageSize)
        return (try ids.compactMap { try load(records, $0) }, ids.last.map(FaceRecords.IDCursor.after))
      }
    }
  }
}
