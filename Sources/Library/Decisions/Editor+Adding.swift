import Database
import Model

/// Faces that the analysis missed.
extension Editor {
  /// It takes the place of any anchor there but those in `sparing`, since two would compete for a face found later.
  func addDrawnFace(at place: Place, of person: PersonID, sparing: Set<AnchorID>) throws {
    let others = try records.anchors(in: place.content).filter { !sparing.contains($0.id) }
    if let replaced = Place.match([place], to: others.map(\.place))[0] { try remove([others[replaced].id]) }
    try setAddition(.drawn, of: insert(place, person: person, status: .confirmed))
  }

  @discardableResult
  func addPresence(of person: PersonID, in content: ContentID) throws -> AnchorID {
    if let known = try presences(of: person, in: content).first { return known }
    let anchor = try insert(Place(anywhereIn: content), person: person, status: .confirmed)
    try setAddition(.present, of: anchor)
    return anchor
  }

  func setAddition(_ addition: Face.Addition, of anchor: AnchorID) throws {
    try connection.run("UPDATE anchor SET added = \(addition.rawValue) WHERE id = \(anchor)")
  }

  /// A merge can leave a person present twice in one photo, and both show as one.
  func removeAdded(_ face: CatalogFace) throws {
    let twins = face.addition == .present ? try presences(of: face.person, in: face.place.content) : []
    try remove(twins + [face.anchor].compactMap { $0 })
  }

  private func presences(of person: PersonID?, in content: ContentID) throws -> [AnchorID] {
    try records.anchors(in: content).filter { $0.addition == .present && $0.person == person }.map(\.id)
  }

  private func remove(_ anchors: [AnchorID]) throws {
    try connection.run("DELETE FROM rejection WHERE anchor IN \(list: anchors)")
    try connection.run("DELETE FROM anchor WHERE id IN \(list: anchors)")
  }
}
