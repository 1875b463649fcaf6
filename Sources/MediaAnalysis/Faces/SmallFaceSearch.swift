import Basics
import Media

/// Decodes a photo at a larger scale for faces that were small in the first search, as long as the file has more detail
/// to give.
struct SmallFaceSearch {
  struct Result {
    var faces: [Detection]
    /// The picture to cut the faces from.
    var source: any PixelSource
    /// The indices of the faces with too little detail for a vector. Theirs would match other blurs, not people.
    var unrecognizable: Set<Int>
  }

  // The smallest face that gets a vector. This and the following sizes are widths in pixels.
  private static let leastToRecognize = 20.0
  /// The detector misses some faces that are smaller than this, and places the landmarks of the others coarsely.
  private static let leastToDetect = 24.0
  /// The embedder gains little from a face that is larger than this.
  private static let ample = 48.0
  /// A face of this size in the file is worth a vector even if it is soft.
  private static let beyondDoubt = 80.0

  /// A search in tiles uses at least this fraction of the file's size, which makes a face of 100 pixels easy to find.
  private static let tileScale = 1.0 / 3
  private static let mostSignsToCheck = 4

  let photo: DecodedPhoto
  let turns: TurnSearch

  private var searched: PixelSize { photo.working.size }
  /// A face that is smaller than this is worth another decode.
  private var scant: Double { photo.decodesAtScale ? 28 : 24 }

  /// Whether the photo is a panorama or a huge picture, which shrinks so much for the first search that its faces leave
  /// no sign.
  private var needsTiles: Bool {
    let isPanorama = photo.size.longSide * 2 > photo.size.shortSide * 5
    return photo.size.longSide > searched.longSide * (isPanorama ? 3 : 9)
  }

  /// - Parameter signs: Weak detections that may be further faces, the likeliest first.
  func run(faces found: [Detection], signs: [Detection], orientation: Orientation) throws -> Result {
    guard photo.size.longSide > searched.longSide * 5 / 4 else { return result(of: found, blurred: []) }
    let suspects = try smallFaces(among: signs, beyond: found)
    if photo.decodesAtScale, (found + suspects).contains(where: { $0.side(in: photo.largest.size) < scant }) {
      try photo.lookCloser(longSide: searched.longSide * 15 / 8)
    }
    var faces = found
    let small = (found + suspects).filter { $0.side(in: searched) < Self.leastToRecognize }
    let sharp = try small.filter { try !isDoubtful($0) || isSharp($0) }
    let isInFocus = sharp.count * 2 > small.count
    if needsTiles || isInFocus {
      faces = try searchTiles(near: needsTiles ? nil : sharp, beyond: found, turned: orientation)
    }

    let blurred = isInFocus ? [] : try faces.indices.filter { try isDoubtful(faces[$0]) && !isSharp(faces[$0]) }
    let wanted = faces.indices.filter { !blurred.contains($0) }
    if let smallest = wanted.map({ faces[$0].side(in: photo.largest.size) }).min(), smallest < scant {
      try photo.lookCloser(longSide: Int(Double(photo.largest.size.longSide) * Self.ample / max(smallest, 1)))
    }
    let coarse = wanted.filter { faces[$0].side(in: searched) < Self.leastToDetect }
    for (index, finer) in zip(coarse, try lookAgain(at: coarse.map { faces[$0] })) {
      faces[index] = finer ?? faces[index]
    }
    return result(of: faces, blurred: blurred)
  }

  private func result(of faces: [Detection], blurred: [Int]) -> Result {
    let tiny = faces.indices.filter { faces[$0].side(in: photo.largest.size) < Self.leastToRecognize }
    return Result(faces: faces, source: photo.largest, unrecognizable: Set(blurred + tiny))
  }

  private func isDoubtful(_ face: Detection) -> Bool {
    face.side(in: searched) < Self.leastToRecognize && face.side(in: photo.size) < Self.beyondDoubt
  }

  private func isSharp(_ face: Detection) throws -> Bool { try FaceQuality.isSharp(face, in: photo.largest) }

  /// Returns the signs that still look like faces when they are enlarged. This needs no further decode.
  private func smallFaces(among signs: [Detection], beyond known: [Detection]) throws -> [Detection] {
    let unexplained = signs.filter { sign in
      sign.side(in: searched) < Self.leastToDetect && known.allSatisfy { $0.box.overlap(sign.box) == 0 }
    }
    return try lookAgain(at: Array(unexplained.prefix(Self.mostSignsToCheck))).compactMap { $0 }
  }

  private func lookAgain(at faces: [Detection]) throws -> [Detection?] {
    let views = try faces.map { (try Surroundings(of: $0.box, in: photo.largest, times: 2, viewSide: 96), $0.turn) }
    return try Surroundings.faces(in: views, on: turns.sheet, minimumScore: turns.thresholds.score)
  }

  /// Searches the photo in tiles. If there are signs, their tiles come first, and the others are searched only if those
  /// held several new faces.
  private func searchTiles(near signs: [Detection]?, beyond known: [Detection], turned orientation: Orientation) throws
    -> [Detection]
  {
    let side = max(searched.longSide * 2, Int(Double(photo.size.longSide) * Self.tileScale))
    try photo.lookCloser(longSide: side * 15 / 16)
    let tiling = Tiling(of: photo.largest.size.limited(toLongSide: side))
    func search(_ tiles: [Box]) throws -> [Detection] {
      try tiles.flatMap { tile in
        try turns.detect(in: photo.largest.part(tile, at: tiling.tileSize), turned: orientation)
          .map { $0.mapped(from: tile) }.filter { !tiling.cuts($0.box, atEdgeOf: tile) }
      }
    }
    let promising = tiling.tiles.filter { tile in signs?.contains { tile.intersection($0.box).area > 0 } ?? true }
    var found = try search(promising).withoutOverlaps()
    if found.count(where: { isNew($0, beside: known) }) > 1 {
      found = try (found + search(tiling.tiles.filter { !promising.contains($0) })).withoutOverlaps()
    }
    // So much searching also finds faces in cloth and leaves, which a second look rejects.
    return try known + lookAgain(at: found.filter { isNew($0, beside: known) }).compactMap { $0 }
  }

  private func isNew(_ face: Detection, beside known: [Detection]) -> Bool {
    known.allSatisfy { $0.box.intersection(face.box).area < 0.4 * min($0.box.area, face.box.area) }
  }
}
