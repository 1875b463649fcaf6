import Metadata
import Model

extension CatalogTables {
  /// Writes what an analysis found. The user's decisions about faces and highlights must be applied afterwards.
  package func show(_ facts: ItemFacts, of item: ItemID) throws {
    switch facts {
    case .faces(let found): try faces.replaceFaces(of: item, with: found ?? [])
    case .highlights(let found): try items.setFoundHighlights(found, of: item)
    case .quality(let quality, let hasSketch): try pairs.enter(item, quality: quality, hasSketch: hasSketch)
    }
  }

  /// Whether the catalog shows these facts already. Only faces are compared, since writing them again costs a grouping.
  package func shows(_ facts: ItemFacts, of item: ItemID) throws -> Bool {
    // A photo in which nothing was found may have faces that the user added, and those appear with the facts.
    guard case .faces(let found) = facts, found?.isEmpty != true else { return false }
    return try Set(faces.foundIDs(in: item)) == Set((found ?? []).map(\.id))
  }
}
