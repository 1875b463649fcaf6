import Basics
import Platform

/// The tables of GeoNames, as Debian installs them.
package struct GeoNamesFiles: Sendable {
  private static let sizeLimit = 200_000_000
  private static let towns = "cities15000.txt"

  package let folder: BytePath

  package init(environment: Environment) {
    folder = environment.path("LIKENESS_GEONAMES") ?? BytePath("/usr/share/libtimezonemap/ui")
  }

  /// The reason why positions cannot be named, or nil if they can. It blocks.
  package var obstacle: String? {
    FileSystem.exists(folder / Self.towns)
      ? nil
      : "\(folder / Self.towns) is missing, so positions get no names. Install libtimezonemap-data, and scan again"
  }

  /// Reads the tables. It blocks.
  package func load() throws -> Gazetteer {
    var regions: [String: String] = [:]
    var countries: [String: String] = [:]
    var towns: [Gazetteer.Town] = []
    try eachRow(of: "admin1Codes.txt", columns: 2) { regions[Self.text($0[0])] = Self.text($0[1]) }
    try eachRow(of: "countryInfo.txt", columns: 5) { countries[Self.text($0[0])] = Self.text($0[4]) }
    try eachRow(of: Self.towns, columns: 18) { row in
      let kind = Self.text(row[7])
      let code = Self.text(row[8])
      // These codes stand for districts, and for towns that no longer exist.
      guard !["PPLX", "PPLH", "PPLQ", "PPLW"].contains(kind), let country = countries[code],
        let centre = Coordinate(latitude: Double(Self.text(row[4])), longitude: Double(Self.text(row[5])))
      else { return }
      towns.append(
        Gazetteer.Town(
          name: Self.text(row[1]), otherNames: row[3], region: regions[code + "." + Self.text(row[10])],
          country: country, centre: centre, population: Int(Self.text(row[14])) ?? 0, isCapital: kind == "PPLC",
          zone: Self.text(row[17])))
    }
    return Gazetteer(towns)
  }

  private static func text(_ bytes: ArraySlice<UInt8>) -> String { String(decoding: bytes, as: UTF8.self) }

  private func eachRow(of name: String, columns: Int, _ body: ([ArraySlice<UInt8>]) -> Void) throws {
    let bytes = try File(reading: folder / name).readAll(limit: Self.sizeLimit)
    for line in bytes.split(separator: 10) where line.first != UInt8(ascii: "#") {
      let row = line.split(separator: 9, omittingEmptySubsequences: false)
      if row.count >= columns { body(row) }
    }
  }
}
