import Basics
import Catalog
import Model

/// Finds faces for the people whom tags name only without a box, as Google Takeout does.
///
/// Such a tag says that the person is in the picture, perhaps seen from behind. The name is given to faces only while
/// its person has none, only in a group that nobody has named or corrected, and only if the tags clearly agree.
struct NameVote {
  let stores: Stores

  /// Returns whether it named a face.
  func run() async throws -> Bool {
    guard try await stores.catalog.read({ try !$0.faces.ballots().isEmpty }) else { return false }
    return try await stores.mirror.editing { lock in
      let winners = try await stores.catalog.read { tables in
        try Self.winners(of: tables.faces.ballots()).map { ($0.person, try tables.faces.faces($0.faces)) }
      }
      guard !winners.isEmpty else { return false }
      try await stores.mirror.change(holding: lock) { editor in
        for (person, faces) in winners {
          for face in faces { try editor.anchorFace(face, to: person, .tagged) }
        }
      }
      return true
    }
  }

  private static func winners(of ballots: [Ballot]) -> [Ballot] {
    func best(_ rivals: [Ballot]) -> Ballot? {
      let ranked = rivals.sorted { $0.strength > $1.strength }
      return ranked.count > 1 && ranked[0].strength == ranked[1].strength ? nil : ranked.first
    }
    let credible = ballots.filter { $0.photosWithName * 2 > $0.photosWithAnyName }
    let ofGroups = Dictionary(grouping: credible, by: \.group).compactMapValues(best)
    return Dictionary(grouping: credible, by: \.person).values.compactMap(best).filter {
      ofGroups[$0.group]?.person == $0.person
    }
  }
}
