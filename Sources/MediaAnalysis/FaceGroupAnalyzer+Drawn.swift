import Basics
import Media
import Platform

/// Faces that the search missed, and whose boxes the caller gives. They take part in the grouping like any other.
extension FaceGroupAnalyzer {
  package func drawnFaceIDs() async throws -> [Face.ID] { try await fetch { try $0.drawnIDs().map { Face.ID($0) } } }

  /// Looks for a face in each box of a photo, and stores it under the given ID. A box in which none can be made out
  /// gets a vector that is similar to nothing, so that it is not tried again.
  /// - Parameter open: Decodes the photo. It may block.
  package func insertDrawnFaces(
    _ boxes: [(id: Face.ID, box: Box)], inAsset asset: String,
    open: @escaping @Sendable (Cancellation, (Photo) throws -> [FoundFace]) throws -> [FoundFace]
  ) async throws {
    let faces = try await workers.runCancellable { [finder] cancellation in
      try open(cancellation) { photo in try boxes.map { try finder.face(drawnAt: $0.box, in: photo) } }
    }
    try await change { records in
      for (box, face) in zip(boxes, faces) { try records.insertDrawn(face, as: box.id.rawValue, inAsset: asset) }
    }
  }

  package func deleteDrawnFaces(_ ids: [Face.ID]) async throws {
    try await change { records in
      for id in ids { try records.deleteFace(id.rawValue) }
    }
  }
}

extension FaceFinder {
  /// The detector is shown this many times the box, at each of these sizes in pixels.
  private static let viewsOfDrawn = (extent: 2.0, sides: [96, 192])
  private static let turnsOfDrawn = [0, 1, -1, 2, -2, 3].map { Double($0) * .pi / 3 }
  /// With fewer pixels, a face's vector would match other blurs and not its person.
  private static let smallestDrawn = 20.0

  fileprivate func face(drawnAt box: Box, in photo: Photo) throws -> FoundFace {
    let blank = FoundFace(box: box, confidence: 0, quality: 0, vector: FaceVector(mean: []), crop: [])
    let pixels = photo.size.part(box)
    guard Double(pixels.shortSide) >= Self.smallestDrawn else { return blank }
    let part = Box(midX: box.midX, midY: box.midY, width: box.width * 3, height: box.height * 3).intersection(.whole)
    let picture = try photo.decode(part, to: photo.size.part(part).limited(toLongSide: DecodedPhoto.side))
    let inPart = Box(
      x: (box.x - part.x) / part.width, y: (box.y - part.y) / part.height, width: box.width / part.width,
      height: box.height / part.height)
    guard let best = try detection(at: inPart, in: picture) else { return blank }
    var face = try describe([best], in: picture)[0]
    face.box = box
    return face
  }

  /// A face is known to be there, so a much lower score is enough than in a search.
  func detection(at box: Box, in picture: Bitmap) throws -> Detection? {
    let views = try Self.viewsOfDrawn.sides.map {
      try Surroundings(of: box, in: picture, times: Self.viewsOfDrawn.extent, viewSide: $0)
    }
    let found = try views.flatMap { around in
      try Surroundings.faces(
        in: Self.turnsOfDrawn.map { (around, $0) }, on: ContactSheet(detector: try detector),
        minimumScore: models.detection.hintScore)
    }
    return found.compactMap { $0 }.max(on: \.score)
  }
}
