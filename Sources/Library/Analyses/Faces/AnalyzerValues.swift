import Basics
import MediaAnalysis
import Model

extension FaceID {
  init(_ id: FaceGroupAnalyzer.Face.ID) { self.init(id.rawValue) }
  var inAnalyzer: FaceGroupAnalyzer.Face.ID { FaceGroupAnalyzer.Face.ID(rawValue) }
}

/// The analyzer gives a person's entity the person's ID.
extension PersonID {
  init(_ id: FaceGroupAnalyzer.Entity.ID) { self.init(id.rawValue) }
  var inAnalyzer: FaceGroupAnalyzer.Entity.ID { FaceGroupAnalyzer.Entity.ID(rawValue) }
}

extension DetectedFace {
  init(_ face: FaceGroupAnalyzer.Face) {
    self.init(
      id: FaceID(face.id), box: face.box, quality: face.quality,
      stay: face.appearance.map { ($0.start, $0.end, $0.best) },
      entity: face.entityID.map { PersonID($0) })
  }
}

extension FaceGroupAnalyzer {
  func storedAssets() async throws -> [AssetID] {
    var ids: [AssetID] = []
    for try await id in allAssetIDs { ids.append(AssetID(id.rawValue)) }
    return ids
  }
}
