import Basics
import Foundation
import Media
import MediaAnalysis
import Platform

/// Draws face vectors around made-up identities.
package struct SyntheticFaces {
  package var random: SeededRandom

  package init(seed: Int) { random = SeededRandom(seed: seed) }

  package mutating func direction() -> [Float] {
    // Four uniform numbers in one draw add up to something close to a normal one.
    let values = (0..<FaceVector.length).map { _ in
      let bits = random.next()
      return Float(Int(bits & 0xFFFF) + Int(bits >> 16 & 0xFFFF) - Int(bits >> 32 & 0xFFFF) - Int(bits >> 48))
    }
    return FaceVector(normalizing: values).values
  }

  /// A direction with this cosine to `centre`.
  package mutating func near(_ centre: [Float], cosine: Float = 0.85) -> [Float] {
    let any = direction()
    let along = zip(any, centre).reduce(0) { $0 + $1.0 * $1.1 }
    let rest = ((1 - cosine * cosine) / (1 - along * along)).squareRoot()
    return zip(centre, any).map { $0 * cosine + ($1 - $0 * along) * rest }
  }

  /// For each face, its identity. A few people have thousands of faces, and a fifth of the faces are strangers'.
  package mutating func longTail(count: Int) -> [Int] {
    (0..<count).map { face in
      // Even over the orders of magnitude, so that a person's share falls as one over their rank.
      face % 5 == 0 ? count + face : Int(exp(Double.random(in: log(3)..<log(Double(count / 10 + 4)), using: &random)))
    }
  }

  /// A face of one of those identities. Two of one person have a cosine of about 0.65, as SFace's do.
  package mutating func face(of identity: Int) -> [Float] {
    var own = SyntheticFaces(seed: -1 - identity)
    return near(own.direction(), cosine: .random(in: 0.68...0.92, using: &random))
  }

  /// The same face as a baby's: with as much of the mean infant as real babies have.
  package static func baby(_ face: [Float], infancy: Float = 0.65) -> [Float] {
    let infant = ChildModel.sface.infant
    let along = zip(face, infant).reduce(0) { $0 + $1.0 * $1.1 }
    let rest = ((1 - infancy * infancy) / (1 - along * along)).squareRoot()
    return zip(infant, face).map { $0 * infancy + ($1 - $0 * along) * rest }
  }

  package static func between(_ one: [Float], _ other: [Float], _ fraction: Float) -> [Float] {
    FaceVector(normalizing: zip(one, other).map { $0 * (1 - fraction) + $1 * fraction }).values
  }

  /// The faces of one photo, side by side.
  package static func found(_ vectors: [[Float]], quality: Float = 0.8, crop: [UInt8] = []) -> [FoundFace] {
    vectors.enumerated().map { index, vector in
      let width = 0.8 / Double(max(vectors.count, 3))
      return FoundFace(
        box: Box(x: 0.1 + Double(index) * width, y: 0.2, width: width * 0.8, height: 0.3), confidence: 0.9,
        quality: quality,
        vector: FaceVector(normalizing: vector), crop: crop)
    }
  }
}

/// A tiny real JPEG whose faces are given rather than found. It reaches the catalog through an ordinary scan.
package struct SyntheticPhoto: Sendable {
  package let name: String
  package let faces: [FoundFace]
  /// A packet to embed.
  package var xmp: String?

  package init(_ name: String, _ vectors: [[Float]], quality: Float = 0.8) {
    self.name = name
    faces = SyntheticFaces.found(vectors, quality: quality, crop: Self.crop)
  }

  /// The faces stand in a row, each as high as its share of the photo.
  package init(_ name: String, _ vectors: [[Float]], heights: [Double]) {
    self.name = name
    faces = zip(SyntheticFaces.found(vectors, crop: Self.crop), heights).map { face, height in
      var face = face
      face.box.height = height
      return face
    }
  }

  private static let crop = (try? Bitmap(width: 8, height: 8).jpeg()) ?? []

  /// Noise that follows from the name, so that each photo has a content ID of its own.
  fileprivate func jpeg() throws -> [UInt8] {
    var random = SeededRandom(seed: name.utf8.reduce(0) { $0 &* 131 &+ Int($1) })
    var bytes = try Bitmap(
      width: 16, height: 12, pixels: (0..<16 * 12 * 3).map { _ in UInt8(truncatingIfNeeded: random.next()) }
    ).jpeg()
    guard let xmp else { return bytes }
    let body = Array("http://ns.adobe.com/xap/1.0/\0\(xmp)".utf8)
    let length = body.count + 2
    bytes.insert(contentsOf: [0xFF, 0xE1, UInt8(length >> 8), UInt8(length & 255)] + body, at: 2)
    return bytes
  }
}

extension Sandbox {
  /// Writes the files that are missing, and stores their faces as an analysis would. Repeat it after a wipe.
  package func plant(_ planted: [SyntheticPhoto], daysApart: Double = 9, after earlier: Int = 0) async throws {
    let analyzer = try analyzer()
    var assets: [(id: String, version: String, faces: [FoundFace])] = []
    for (index, photo) in zip(earlier..., planted) {
      let path = photos / photo.name
      if !FileSystem.exists(path) {
        try FileSystem.makeDirectory(path.parent)
        try Data(photo.jpeg()).write(to: path.fileURL)
        var times = utimbuf(actime: 0, modtime: 1_600_000_000 - Int(Double(index) * daysApart * 86400))
        utime("\(path)", &times)
      }
      let content = try Photo(path: path).contentID
      assets.append(("\(content)-1", content, photo.faces))
    }
    for batch in assets.chunks(of: 2000) { try await analyzer.insertFaces(batch) }
    await analyzer.file.close()
  }
}
