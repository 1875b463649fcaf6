import Basics
import Foundation

extension FaceGroupAnalyzer {
  /// Whether the entities reflect the stored faces.
  public enum State: Int, Hashable, Sendable {
    /// Every face has its entity.
    case ready
    /// Faces were added or removed since the last `update()`.
    case stale
    /// `update()` is running.
    case updating
  }

  /// One face in a photo, or one stay of a person in a video.
  public struct Face: Identifiable, Hashable, Codable, Sendable {
    /// A face's ID, which stays the same when its asset is inserted again.
    public struct ID: RawRepresentable, Hashable, Codable, Sendable {
      /// The text of the ID.
      public let rawValue: String
      /// Wraps `rawValue`.
      public init(rawValue: String) { self.rawValue = rawValue }
      /// Wraps `rawValue`.
      public init(_ rawValue: String) { self.rawValue = rawValue }
    }

    /// Names the face in later calls.
    public let id: ID
    /// The asset that shows the face.
    public let assetID: MediaIntelligenceImageAsset.ID
    /// The face's entity. It is nil until the next `update()`, and for a face that `identifyFaces` could not match.
    public internal(set) var entityID: Entity.ID?
    /// The face's box, in coordinates from 0 to 1 from the top left of the upright picture.
    public let bounds: CGRect
    /// How sure the detector is that this is a face, from 0 to 1.
    public let confidence: Float
    /// The face's quality, from 0 for a small, blurred or sideways face to 1 for a large, sharp, frontal one.
    public let quality: Float
    /// For a face from `identifyFaces`, its similarity to the nearest entity, up to 1. It is set even if they do not
    /// match.
    public internal(set) var similarity: Float?
    /// For a face in a video, the time during which it is seen.
    public let appearance: Appearance?

    /// As in `Placement`. It is nil until the next `update()`.
    package internal(set) var isLoose: Bool?

    package var box: Box { Box(x: bounds.minX, y: bounds.minY, width: bounds.width, height: bounds.height) }
  }

  /// When a face is seen in a video, in seconds from the first frame.
  public struct Appearance: Hashable, Codable, Sendable {
    /// When the face comes into view.
    public let start: Double
    /// When the face leaves the view.
    public let end: Double
    /// The time of the frame that shows the face best. The face's bounds and crop come from that frame.
    public let best: Double
  }

  /// Faces that probably show one person. It is a guess, never a verified identity.
  public struct Entity: Identifiable, Hashable, Sendable {
    /// An entity's ID, which stays the same across `update()` as long as the entity keeps most of its faces.
    public struct ID: RawRepresentable, Hashable, Codable, Sendable {
      /// The text of the ID.
      public let rawValue: String
      /// Wraps `rawValue`.
      public init(rawValue: String) { self.rawValue = rawValue }
      /// Wraps `rawValue`.
      public init(_ rawValue: String) { self.rawValue = rawValue }
    }

    /// Names the entity in later calls.
    public let id: ID
    /// The entity's face of the highest quality.
    public let bestFaceID: Face.ID
  }

  /// What became of one inserted file.
  public struct Outcome: Sendable {
    /// The ID that the file was given.
    public let assetID: MediaIntelligenceImageAsset.ID
    /// The file's faces as they are now stored, or the reason why it could not be analyzed.
    public let faces: Result<[Face], AssetFailure>
    /// Whether the file was decoded. An unchanged asset is not.
    public let wasAnalyzed: Bool
    /// The upright picture as a JPEG, if one was asked for and the file was decoded.
    public let preview: [UInt8]?
  }
}

extension CGRect {
  init(_ box: Box) { self.init(x: box.x, y: box.y, width: box.width, height: box.height) }
}
