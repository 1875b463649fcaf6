/// The world, a country, a region or a town.
package struct Area: Hashable, Sendable, CustomStringConvertible {
  package static let world = Area(names: [])

  /// The names of the country, the region and the town, as far as they apply. Nil stands for the part of an area that
  /// has no name.
  package let names: [String?]

  package var isTown: Bool { names.count == 3 }

  package func narrowed(to name: String?) -> Area { Area(names: names + [name]) }

  /// The area that this one is a part of.
  package var parent: Area { Area(names: names.dropLast()) }

  package var description: String {
    let known = names.reversed().compactMap { $0 }.unique.joined(separator: ", ")
    guard names.last == .some(nil) else { return known }
    return known.isEmpty ? "Elsewhere" : "Elsewhere in \(known)"
  }
}

/// An area with the number of items taken there, and a cover picture.
package struct AreaSummary: Equatable, Identifiable, Sendable {
  package let id: Area
  package let items: Int
  /// How many towns its items are from.
  package let towns: Int
  package var cover: ItemID?

  package init(_ area: Area, items: Int, towns: Int) {
    id = area
    self.towns = towns
    self.items = items
  }
}
