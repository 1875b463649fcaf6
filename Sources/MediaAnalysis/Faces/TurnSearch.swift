import Basics
import Foundation

/// Finds the faces of tilted heads, and of photos that lie on their side or upside down.
///
/// The detector sees most such faces, but is less sure of them and puts their landmarks as if they stood upright. That
/// doubt is the sign to look again, and each look is at a small square, so an ordinary photo costs little.
struct TurnSearch {
  private static let trialStep = Double.pi / 3
  /// The landmarks of a head that leans less than this are good as they are.
  private static let slightTurn = 20 * Double.pi / 180
  private static let mostTrials = 2
  /// In pixels. A smaller face scores low for its size alone.
  private static let smallestTrial = 24.0
  /// The same where upright faces show that the photo is not turned.
  private static let smallestTrialAmongUpright = 48.0
  /// The long side, in pixels, of the glance at a photo without a clear face.
  private static let glanceSide = 256

  let picture: Bitmap
  let detector: any FaceDetector
  let thresholds: DetectionThresholds

  var sheet: ContactSheet { ContactSheet(detector: detector) }

  /// - Parameters:
  ///   - upright: The faces that the plain search is sure of.
  ///   - signs: Those that it is not.
  /// - Returns: All faces, and how the photo must be turned for most of them to stand upright.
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

  /// Searches the whole of a picture as it would stand after `orientation`.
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
    // Here a face that falls a little short is a profile, or leans so little that its landmarks show it.
    return side >= Self.smallestTrialAmongUpright && face.score < thresholds.uprightScore - 0.06
  }

  /// A face on its side may leave no sign at all.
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

  /// Nil unless the face is clearly better at another angle.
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

  /// The one that brings a head that is turned clockwise by `turn` radians nearest to upright.
  fileprivate init(uprighting turn: Double) { self = Self.byQuarters[Int((turn / (.pi / 2)).rounded()) & 3] }

  /// How far clockwise the heads are turned that this brings upright.
  fileprivate var headTurn: Double { Double(Self.byQuarters.firstIndex(of: self) ?? 0) * .pi / 2 }
}
