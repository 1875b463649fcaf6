import Basics
import Database
import Decisions
import Metadata
import Model

/// Writes the user's decisions about faces into the rows of `face`.
struct AnchorIndex {
  typealias Decided = (anchors: [Anchor], rejections: [Rejection])

  private struct Outcome: Hashable {
    let status: Anchor.Status?
    let person: PersonID?
    /// Whether the face leaves the person whom the grouping guessed at once, without waiting for the next grouping.
    let dropsGuess: Bool
  }

  private struct Change {
    let face: FaceID
    let anchor: AnchorID?
    let outcome: Outcome
    let affectsGrouping: Bool
  }

  private let connection: Connection

  init(_ connection: Connection) { self.connection = connection }

  func show(_ pins: [Pin]) throws {
    try write(
      pins.map {
        let outcome = Outcome(status: $0.status, person: $0.person, dropsGuess: false)
        return Change(face: $0.face, anchor: $0.anchor, outcome: outcome, affectsGrouping: false)
      })
  }

  /// Gives each face of these contents the decision that is anchored at its region, or clears its decision if there is
  /// none.
  /// - Returns: Whether the grouping may change. It does not if a face is anchored to the person that it already has.
  func apply(_ decisions: [ContentID: Decided]) throws -> Bool {
    guard !decisions.isEmpty else { return false }
    let assets = try ItemIndex(connection).assets(of: Array(decisions.keys))
    let found = Dictionary(grouping: try FaceIndex(connection).found(in: assets.map(\.item)), by: \.item)
    try AddedFaceIndex(connection).removeAll(from: assets.map(\.item))
    let changes = try assets.flatMap {
      try self.changes(to: found[$0.item] ?? [], in: $0, under: decisions[$0.content] ?? ([], []))
    }
    try write(changes)
    return changes.contains(where: \.affectsGrouping)
  }

  /// Shows an asset's added faces, and returns the changes to those that were found.
  private func changes(to faces: [LocatedFace], in asset: Asset, under decided: Decided) throws -> [Change] {
    let pairs = FaceRegion.match(decided.anchors.map(\.region), to: faces.map { ($0.region.box, $0.span) })
    let anchorOfFace = Dictionary(uniqueKeysWithValues: pairs.map { ($1, decided.anchors[$0]) })
    try AddedFaceIndex(connection).show(decided.anchors, besides: Array(anchorOfFace.values), in: asset)
    return faces.enumerated().compactMap { index, face in
      let anchor = anchorOfFace[index]
      let isWithRejectedPerson = decided.rejections.contains { $0.anchor == anchor?.id && $0.person == face.person }
      let isShown = face.anchor == anchor?.id && face.status == anchor?.status && face.anchoredTo == anchor?.person
      if isShown && !isWithRejectedPerson { return nil }
      let dropsGuess = anchor?.status == .rejected && (isWithRejectedPerson || face.anchoredTo != nil)
      let outcome = Outcome(status: anchor?.status, person: anchor?.person, dropsGuess: dropsGuess)
      return Change(
        face: face.id, anchor: anchor?.id, outcome: outcome,
        affectsGrouping: anchor?.person == nil || anchor?.person != face.person)
    }
  }

  /// Faces with the same outcome share one statement, which is faster than one for each.
  private func write(_ changes: [Change]) throws {
    for (outcome, alike) in Dictionary(grouping: changes, by: \.outcome) {
      let anchors = Dictionary(alike.map { ($0.face.rawValue, $0.anchor?.rawValue) }) { _, later in later }
      try connection.run(
        """
        UPDATE face SET anchor = pair.value, status = \(outcome.status), anchored_to = \(outcome.person)
          \(sql: outcome.dropsGuess ? ", entity = NULL" : "")
        FROM \(pairs: anchors) pair WHERE face.id = pair.key
        """)
    }
  }
}
