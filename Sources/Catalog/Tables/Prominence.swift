import Metadata

/// Whether a face is the subject of its picture, one of a crowd, or in the background. The catalog stores the raw
/// values.
package enum Prominence: Int, Sendable {
  case background = 0
  case crowd = 1
  case foreground = 2

  /// A photo with more faces is of a crowd, a class or a team.
  private static let largestParty = 10
  /// A face whose height is less than this share of the largest face's is in the background.
  private static let leastShare = 0.4
  /// A face with a lower quality than this is too small or too blurred to be the subject of the picture.
  private static let leastQuality: Float = 0.17

  /// Returns the prominence of each face of one item.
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
