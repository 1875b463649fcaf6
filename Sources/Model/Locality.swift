/// The name of a position. Far from any town, it is a region or a country alone.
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

  /// A city that is its own region or country is named once.
  package var description: String { [town, region, country].compactMap { $0 }.unique.joined(separator: ", ") }
}
