extension FaceGroupAnalyzer {
  /// What the caller knows for certain. The grouping obeys it, and forgets it with the next constraints given.
  ///
  /// IDs of faces that are not stored are skipped.
  public struct Constraints: Sendable {
    /// Faces that belong together, and apart from the faces of every other group.
    public struct Group: Sendable {
      /// The ID that their entity gets.
      public var id: Entity.ID
      /// The faces that belong to it.
      public var faces: [Face.ID]
      /// Faces that must never join it.
      public var excludedFaces: [Face.ID]
      /// Whether it also takes harder matches, as suits a person whom the user has named.
      public var attracts: Bool
      /// In years, as `LocalTime.inYears` gives them. No face from before then joins by likeness.
      package var birth: Double?

      /// Describes a group.
      public init(id: Entity.ID, faces: [Face.ID], excludedFaces: [Face.ID] = [], attracts: Bool = false) {
        self.id = id
        self.faces = faces
        self.excludedFaces = excludedFaces
        self.attracts = attracts
      }
    }

    /// A face listed in several groups belongs to the first.
    public var groups: [Group]
    /// Faces that take no part: each gets an entity of its own.
    public var isolatedFaces: [Face.ID]
    /// IDs that no entity may get, such as those of groups that were merged into others.
    public var reservedIDs: [Entity.ID]

    /// Without arguments, nothing is constrained.
    public init(groups: [Group] = [], isolatedFaces: [Face.ID] = [], reservedIDs: [Entity.ID] = []) {
      self.groups = groups
      self.isolatedFaces = isolatedFaces
      self.reservedIDs = reservedIDs
    }
  }
}

extension FaceGroupAnalyzer.Constraints: Codable {}
extension FaceGroupAnalyzer.Constraints.Group: Codable {}
