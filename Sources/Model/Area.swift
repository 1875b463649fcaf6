/// The world, a country, a region or a town.
package struct Area: Hashable, Sendable, CustomStringConvertible {
  package static let world = Area(names: [])

  /// From the country down. Nil stands for the part of an area that has no name of its own.
  package let names: [String?]

  package var isTown: Bool { names.count == 3 }

  package func narrowed(to name: String?) -> Area { Area(names: names + [name]) }

  package var description: String {
    let known = names.reversed().compactMap { $0 }.unique.joined(separator: ", ")
    return names.last == .some(nil) ? "Elsewhere in \(known)" : known
  }
}

/// An area with what was taken there.
package struct AreaSummary: Equatable, Identifiable, Sendable {
  package let id: Area
  package let items: Int
  package let cover: ItemID

  package init(_ area: Area, items: Int, cover: ItemID) {
    id = area
    self.items = items
    self.cover = cover
  }
}

package struct AreaList: Equatable, Sendable {
  /// The one with the most items first.
  package let areas: [AreaSummary]
  /// Why positions get no names, where they get none.
  package let obstacle: String?

  package init(areas: [AreaSummary], obstacle: String?) {
    self.areas = areas
    self.obstacle = obstacle
  }
}
