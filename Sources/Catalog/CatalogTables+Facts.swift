import Metadata
import Model

extension CatalogTables {
  /// Writes what an analysis found. The user's decisions about faces and highlights must be applied afterwards.
  package func show(_ facts: ItemFacts, of item: ItemID) throws {
    switch facts {
    case .faces(let found): try faces.replaceFaces(of: item, with: found ?? [])
    case .highlights(let found): try items.setFoundHighlights(found, of: item)
    case .quality(let quality, let hasSketch): try pairs.enter(item, quality: quality, hasSketch: hasSketch)
    case .text(let text): try prints.set(text, of: item)
    }
  }

  /// Returns whether the catalog already shows these facts. Only faces are compared, since writing them again causes a
  /// new grouping.
  package func shows(_ facts: ItemFacts, of item: ItemID) throws -> Bool {
    // A photo without found faces may have faces that the user added, and those only appear when the facts are written.
    guard case .faces(let found) = facts, found?.isEmpty != true else { return false }
    return try Set(faces.foundIDs(in: item)) == Set((found ?? []).map(\.id))
  }
}
