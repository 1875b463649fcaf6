import Metadata

/// How far a picture is of a face, rather than merely holding it. The catalog stores the raw values.
enum Prominence: Int {
  case background = 0
  case crowd = 1
  case foreground = 2

  /// A photo with more faces is of a crowd, a class or a team.
  private static let largestParty = 10
  /// A face of less than this share of the largest one's height stands behind it.
  private static let leastShare = 0.4
  /// A face of less quality is too small or too blurred to be what the picture was taken for.
  private static let leastQuality: Float = 0.17

  /// Of each face of one item.
  static func of(_ faces: [DetectedFace]) -> [Prominence] {
    let largest = faces.map(\.box.height).max() ?? 0
    return faces.map { face in
      if face.quality < leastQuality { return .background }
      // The faces of a video are not in view together, so they are not compared.
      if face.stay != nil { return .foreground }
      if face.box.height < largest * leastShare { return .background }
      return faces.count > largestParty ? .crowd : .foreground
    }
  }
}
