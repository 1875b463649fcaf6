extension FaceGroupAnalyzer {
  /// What the caller knows for certain about some faces. The grouping obeys these constraints until it is given new
  /// ones.
  ///
  /// IDs of faces that are not stored are skipped.
  public struct Constraints: Sendable {
    /// Faces that belong together, and apart from the faces of every other group.
    public struct Group: Sendable {
      /// The ID that the group's entity gets.
      public var id: Entity.ID
      /// The faces that belong to the group.
      public var faces: [Face.ID]
      /// The faces that must never join the group.
      public var excludedFaces: [Face.ID]
      /// Whether the group also takes in weaker matches, which suits a person whom the user has named.
      public var attracts: Bool
      /// The person's birth date, as `LocalTime.inYears` gives it. No face from before then joins the group by
      /// likeness.
      package var birth: Double?

      /// Describes a group.
      public init(id: Entity.ID, faces: [Face.ID], excludedFaces: [Face.ID] = [], attracts: Bool = false) {
        self.id = id
        self.faces = faces
        self.excludedFaces = excludedFaces
        self.attracts = attracts
      }
    }

    /// The groups. A face that is listed in several belongs to the first.
    public var groups: [Group]
    /// Faces that take no part in the grouping. Each gets an entity of its own.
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
