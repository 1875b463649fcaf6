import Basics
import Metadata
import Model
import Testing

struct GazetteerTests {
  func place(_ latitude: Double, _ longitude: Double, typedAs typed: Locality? = nil) throws -> Locality? {
    let position = try #require(Coordinate(latitude: latitude, longitude: longitude))
    return Gazetteer.builtIn.match(position, typedAs: typed)?.locality
  }

  @Test(
    arguments: [
      (54.9079, 8.3033, "Germany"), (55.1, 14.7, "Denmark"), (37.7548, 26.9778, "Greece"), (39.7889, 19.9222, "Greece"),
      (46.4908, 9.8355, "Switzerland"), (47.6315, 13.0021, "Germany"), (36.8938, 27.2877, "Greece"),
      (36.1493, 29.5934, "Greece"), (36.2018, 29.6377, "Turkey"), (35.5087, 12.6110, "Italy"),
      (54.1825, 7.8853, "Germany"), (43.7396, 7.4272, "Monaco"), (43.7765, 7.5045, "France"),
      (45.9237, 6.8694, "France"), (45.9766, 7.6585, nil), (47.5563, 7.5924, "Switzerland"),
      (48.5818, 7.7509, "France"), (42.6407, 18.1083, "Croatia"), (41.9031, 12.4663, "Italy"),
      (43.9363, 12.4463, "San Marino"), (36.1408, -5.3536, "Gibraltar"), (-16.78, 179.99, "Fiji"),
      (-16.8, -179.98, "Fiji"), (-77.85, 166.67, "Antarctica"), (-21.115, 55.536, "Reunion"),
      (78.22, 15.63, "Svalbard and Jan Mayen"),
    ] as [(Double, Double, String?)])
  func coastsIslandsAndBorderTownsHaveTheirOwnCountry(latitude: Double, longitude: Double, country: String?) throws {
    #expect(try place(latitude, longitude)?.country == country)
  }

  @Test(arguments: [
    (48.8867, 2.3431, "Paris"), (52.4997, 13.4033, "Berlin"), (52.5352, 13.2003, "Berlin"),
    (51.4769, -0.0005, "London"),
    (40.7033, -73.9881, "New York City"), (40.7461, -73.8448, "New York City"), (35.6595, 139.7005, "Tokyo"),
    (34.1016, -118.3267, "Los Angeles"), (41.4036, 2.1744, "Barcelona"), (-22.9711, -43.1822, "Rio de Janeiro"),
    (38.6916, -9.216, "Lisbon"), (48.1845, 16.3122, "Vienna"), (41.0086, 28.9802, "Istanbul"),
    (45.4341, 12.3388, "Venice"), (48.8049, 2.1204, "Versailles"), (52.4043, 13.0385, "Potsdam"),
    (47.5622, 13.6493, "Hallstatt"), (44.135, 9.684, "Vernazza"), (36.4618, 25.3753, "Oía"),
  ])
  func aCityKeepsItsNameAgainstItsDistrictsAndAVillageHasItsOwn(latitude: Double, longitude: Double, town: String)
    throws
  {
    #expect(try place(latitude, longitude)?.town == town)
  }

  @Test func theWildernessHasItsRegionFromTheOutline() throws {
    #expect(try place(44.4605, -110.5)?.description == "Wyoming, United States")
    #expect(try place(-24, 125)?.description == "Western Australia, Australia")
    #expect(try [place(35, -40), place(90, 0), place(-40, 180)] == [nil, nil, nil])
  }

  @Test func thePositionFillsInOnlyWhatDoesNotContradictTheTypedPlace() throws {
    func named(town: String? = nil, region: String? = nil, country: String? = nil) throws -> String? {
      try place(47.6315, 13.0021, typedAs: Locality(typedTown: town, region: region, country: country))?.description
    }
    #expect(try named() == "Berchtesgaden, Bavaria, Germany")
    #expect(try named(town: "Königssee") == "Königssee, Bavaria, Germany")
    #expect(try named(country: "Germany") == "Berchtesgaden, Bavaria, Germany")
    #expect(try named(region: "Oberbayern") == "Oberbayern, Germany")
    #expect(try named(town: "Hallein", country: "Austria") == "Hallein, Austria")
    #expect(try named(country: "usa") == "United States")
  }
}
