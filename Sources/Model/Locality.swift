import Basics

/// The name of a position. Far from any town, it has only a region or a country. Right at a border, it may have only a
/// town.
package struct Locality: Hashable, Sendable, CustomStringConvertible {
  package static let credit = "Places are from GeoNames (CC BY 4.0) and Natural Earth"

  /// What else some countries are commonly called. GeoNames' table of countries has one name for each.
  private static let otherCountryNames = [
    "United States": ["USA", "US", "United States of America"], "United Kingdom": ["UK", "Great Britain"],
    "Netherlands": ["The Netherlands", "Holland"], "Czechia": ["Czech Republic"], "Turkey": ["Türkiye"],
    "North Macedonia": ["Macedonia"], "Eswatini": ["Swaziland"], "Cabo Verde": ["Cape Verde"],
    "Timor Leste": ["East Timor"],
  ]

  package let town: String?
  package let region: String?
  package let country: String?

  package init(town: String?, region: String?, country: String?) {
    self.town = town
    self.region = region
    self.country = country
  }

  /// Makes a place from what somebody typed, with the country under its usual name. It fails if nothing was typed.
  package init?(typedTown town: String?, region: String?, country: String?) {
    guard town != nil || region != nil || country != nil else { return nil }
    let usual = country.flatMap { typed in
      Self.otherCountryNames.first { $0.value.contains { $0.lowercased() == typed.lowercased() } }?.key
    }
    self.init(town: town, region: region, country: usual ?? country)
  }

  /// The names from the town to the country. A city that is its own region or country is named only once.
  package var names: [String] { [town, region, country].compactMap { $0 }.unique }

  package var otherNamesOfCountry: [String] { country.flatMap { Self.otherCountryNames[$0] } ?? [] }

  package var description: String { names.joined(separator: ", ") }
}
