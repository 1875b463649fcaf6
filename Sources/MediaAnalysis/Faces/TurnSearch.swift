import Basics
import Foundation

/// Finds the faces of tilted heads, and those in photos that lie on their side or upside down.
///
/// The detector sees most such faces, but gives them a lower score, and places their landmarks as if they were upright.
/// A low score is therefore the sign to try other angles. Each try covers only a small square, so an ordinary photo
/// costs little.
struct TurnSearch {
  private static let trialStep = Double.pi / 3
  /// The landmarks of a head that leans less than this are good as they are.
  private static let slightTurn = 20 * Double.pi / 180
  private static let mostTrials = 2
  /// The smallest face for which other angles are tried, in pixels. A smaller face scores low just because of its size.
  private static let smallestTrial = 24.0
  /// The smallest face for which other angles are tried if upright faces show that the photo is not rotated.
  private static let smallestTrialAmongUpright = 48.0
  /// The long side, in pixels, at which a photo without a clear face is searched sideways.
  private static let glanceSide = 256

  let picture: Bitmap
  let detector: any FaceDetector
  let thresholds: DetectionThresholds

  var sheet: ContactSheet { ContactSheet(detector: detector) }

  /// - Parameter upright: The faces that the plain search is sure of.
  /// - Parameter signs: The faces that it is not sure of.
  /// - Returns: All faces, and how the photo must be rotated for most of them to be upright.
  func run(upright: [Detection], signs: [Detection]) throws -> (faces: [Detection], orientation: Orientation) {
    let isPhotoUpright = upright.contains(where: isClear)
    let doubtful = (upright + signs).withoutOverlaps().filter { isWorthTrials($0, isPhotoUpright: isPhotoUpright) }
    let likeliest = doubtful.sorted { promise($0) > promise($1) }.prefix(Self.mostTrials)
    let turned = try likeliest.compactMap(tryTurns)
    let hasNoGoodFace = turned.isEmpty && upright.allSatisfy { $0.score < thresholds.uprightScore - 0.1 }
    let orientation =
      try hasNoGoodFace ? glanceSideways() : Self.orientation(of: turned, uprightCount: upright.count(where: isClear))
    let others = orientation == .upright ? [] : try detect(in: picture, turned: orientation)
    let faces = (turned + others + upright).withoutOverlaps()
    return (try faces.map(straightened), orientation)
  }

  /// Searches a whole picture as it would look after applying `orientation`.
  func detect(in picture: Bitmap, turned orientation: Orientation) throws -> [Detection] {
    try detector.detect(in: orientation.apply(to: picture), minimumScore: thresholds.score).map {
      $0.turned(by: orientation.headTurn)
    }
  }

  private func isClear(_ face: Detection) -> Bool { face.score >= thresholds.uprightScore }
  private func promise(_ face: Detection) -> Double { Double(face.score) * face.side(in: picture.size).squareRoot() }

  private func isWorthTrials(_ face: Detection, isPhotoUpright: Bool) -> Bool {
    let side = face.side(in: picture.size)
    guard isPhotoUpright else { return side >= Self.smallestTrial }
    // In an upright photo, a face that falls only a little short is a profile, or leans so little that its landmarks
    // show it.
    return side >= Self.smallestTrialAmongUpright && face.score < thresholds.uprightScore - 0.06
  }

  /// Searches a small copy of the photo turned both ways, because a face on its side may leave no sign at all.
  private func glanceSideways() throws -> Orientation {
    let small = picture.limited(toLongSide: Self.glanceSide)
    let sides = [Orientation.turnRight, .turnLeft]
    let found = try sheet.detect(in: sides.map { $0.apply(to: small) }, minimumScore: thresholds.score + 0.1)
    let glances = zip(sides, found).flatMap { side, faces in faces.map { (orientation: side, score: $0.score) } }
    return glances.max(on: \.score)?.orientation ?? .upright
  }

  private static func orientation(of turned: [Detection], uprightCount: Int) -> Orientation {
    let votes = turned.map { Orientation(uprighting: $0.turn) }
    return votes.first { vote in votes.count { $0 == vote } > uprightCount } ?? .upright
  }

  /// Tries a face at other angles. Returns nil unless it scores clearly better at one of them.
  private func tryTurns(of face: Detection) throws -> Detection? {
    let around = try Surroundings(of: face.box, in: picture, times: 2, viewSide: 96)
    func best(among turns: [Double]) throws -> Detection? {
      let least = max(thresholds.score, face.score - 0.05)
      return try Surroundings.faces(in: turns.map { (around, $0) }, on: sheet, minimumScore: least).compactMap { $0 }
        .max(on: \.score)
    }
    guard let coarse = try best(among: (1...5).map { Double($0) * Self.trialStep }) else { return nil }
    // On some faces the landmarks never show the lean, so the angles between the trials are tried too.
    let between = try best(among: [coarse.turn - Self.trialStep / 2, coarse.turn + Self.trialStep / 2]) ?? coarse
    guard let found = try lookAlongAxis(of: between.score > coarse.score ? between : coarse) else { return nil }
    let isBetter = found.score >= max(thresholds.turnedScore, face.score + 0.02)
    return isBetter && abs(found.lean(in: picture.size)) > Self.slightTurn ? found : nil
  }

  private func straightened(_ face: Detection) throws -> Detection {
    let rest = remainder(face.lean(in: picture.size) - face.turn, 2 * .pi)
    guard abs(rest) > Self.slightTurn, face.side(in: picture.size) >= Self.smallestTrial else { return face }
    return try lookAlongAxis(of: face).flatMap { $0.score > face.score ? $0 : nil } ?? face
  }

  private func lookAlongAxis(of face: Detection) throws -> Detection? {
    let around = try Surroundings(of: face.box, in: picture, times: 2.5, viewSide: 160)
    let turn = face.lean(in: picture.size)
    return try Surroundings.faces(in: [(around, turn)], on: sheet, minimumScore: thresholds.score)[0]
  }
}

extension Orientation {
  private static let byQuarters: [Orientation] = [.upright, .turnLeft, .upsideDown, .turnRight]

  /// Makes the orientation that comes closest to undoing a clockwise rotation by `turn` radians.
  fileprivate init(uprighting turn: Double) { self = Self.byQuarters[Int((turn / (.pi / 2)).rounded()) & 3] }

  /// The clockwise rotation of the heads that this orientation makes upright.
  fileprivate var headTurn: Double { Double(Self.byQuarters.firstIndex(of: self) ?? 0) * .pi / 2 }
}
