import Foundation

extension FaceGroupAnalyzer {
  /// Two entities that may be one person.
  public struct MergeSuggestion: Hashable, Sendable {
    /// The entity with more faces.
    public let larger: Entity.ID
    /// The entity with fewer faces.
    public let smaller: Entity.ID
    /// A rough chance, from 0 to 1, that they are the same.
    public let likelihood: Float
    /// How alike they are: about 0 for strangers, and about 1 for the same picture.
    public let similarity: Float
  }

  /// Returns pairs of entities that fell just short of merging. Those whose answer is expected to settle the most faces
  /// come first.
  ///
  /// Entities that are seen together are never paired.
  public func suggestedMerges() async throws -> [MergeSuggestion] {
    let faces = try await snapshot().faces
    return try await processing {
      try await compute { try Advisor(faces: faces, thresholds: $0, search: $1).merges() }
    }
  }

  /// Returns the parts into which these faces divide most easily, the largest first. A single part means that they look
  /// like one person.
  public func suggestedSplit(of faceIDs: [Face.ID]) async throws -> [[Face.ID]] {
    let faces = try await snapshot(only: faceIDs).faces
    let parts = try await processing {
      try await compute { try Advisor(faces: faces, thresholds: $0, search: $1).split() }
    }
    return parts.map { $0.map { Face.ID(faces.entries[$0].id) } }
  }

  /// Returns how similar each of these faces is to the others, up to 1. A group's mistakes have the lowest values.
  public func typicality(of faceIDs: [Face.ID]) async throws -> [Face.ID: Float] {
    let faces = try await snapshot(only: faceIDs).faces
    let values = try await compute { Advisor(faces: faces, thresholds: $0, search: $1).typicality() }
    return Dictionary(uniqueKeysWithValues: zip(faces.entries.map { Face.ID($0.id) }, values))
  }
}
