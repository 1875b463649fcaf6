/// The name of a position. Far from any town, it has only a region or a country.
package struct Locality: Hashable, Sendable, CustomStringConvertible {
  package static let credit = "Place names are from GeoNames (CC BY 4.0)"

  package let town: String?
  package let region: String?
  package let country: String

  package init(town: String?, region: String?, country: String) {
    self.town = town
    self.region = region
    self.country = country
  }

  /// The names from the town to the country. A city that is its own region or country is named only once.
  package var description: String { [town, region, country].compactMap { $0 }.unique.joined(separator: ", ") }
}
