import Basics
import MediaAnalysis
import Metadata
import Model

extension FaceID {
  package init(_ id: FaceGroupAnalyzer.Face.ID) { self.init(id.rawValue) }
  package var inAnalyzer: FaceGroupAnalyzer.Face.ID { FaceGroupAnalyzer.Face.ID(rawValue) }
}

/// The analyzer gives a person's entity the person's ID.
extension PersonID {
  package init(_ id: FaceGroupAnalyzer.Entity.ID) { self.init(id.rawValue) }
  package var inAnalyzer: FaceGroupAnalyzer.Entity.ID { FaceGroupAnalyzer.Entity.ID(rawValue) }
}

extension DetectedFace {
  init(_ face: FaceGroupAnalyzer.Face) {
    self.init(
      id: FaceID(face.id), box: face.box, quality: face.quality,
      stay: face.appearance.map { ($0.start, $0.end, $0.best) },
      entity: face.entityID.map { PersonID($0) }, isLoose: face.isLoose == true)
  }
}

extension FaceGroupAnalyzer {
  package func storedAssets() async throws -> [AssetID] {
    var ids: [AssetID] = []
    for try await id in allAssetIDs { ids.append(AssetID(id.rawValue)) }
    return ids
  }
}
