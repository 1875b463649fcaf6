import Basics
import Library
import Model
import Platform
import TestSupport
import Testing

struct DescriptionTests {
  let sandbox: Sandbox

  init() throws { sandbox = try Sandbox() }

  static func position(_ latitude: Double, _ longitude: Double) -> [String] {
    ["GPSLatitude*=\(latitude)", "GPSLongitude*=\(longitude)"]
  }

  @Test func aPositionIsNamedAfterItsTown() async throws {
    let sights: [(name: String, latitude: Double, longitude: Double, place: String?)] = [
      ("colosseum", 41.8902, 12.4922, "Rome, Italy"), ("pantheon", 41.8986, 12.4769, "Rome, Italy"),
      ("st-peters", 41.9022, 12.4539, "Vatican City, Vatican"), ("eiffel", 48.8584, 2.2945, "Paris, France"),
      ("big-ben", 51.5007, -0.1246, "London, United Kingdom"), ("opera", -33.8568, 151.2153, "Sydney, Australia"),
      ("times-square", 40.758, -73.9855, "New York City, United States"), ("atlantic", 35, -40, nil),
      ("off-sicily", 36.9, 12.6, "Italy"), ("vik", 63.4186, -19.006, "Vík í Mýrdal, Iceland"),
    ]
    try await sandbox.plant(sights.map { SyntheticPhoto($0.name + ".jpg", []) })
    for sight in sights { try sandbox.tag(sight.name + ".jpg", Self.position(sight.latitude, sight.longitude)) }
    let files = try await sandbox.scannedLibrary().detailsByName()
    for sight in sights {
      let file = try #require(files[sight.name + ".jpg"])
      let place = file.locality.map { [$0.town, $0.country].compactMap { $0 }.joined(separator: ", ") }
      #expect(place == sight.place, "\(sight.name)")
      #expect(abs(try #require(file.coordinate).longitude - sight.longitude) < 1e-5)
    }
  }

  @Test func aPositionComesFromAnyKindOfFile() async throws {
    let colosseum = Self.position(41.8902, 12.4922)
    for ending in ["png", "webp", "tif", "heic", "dng"] {
      try FileSystem.move(sandbox.picture(as: ending, side: 64), to: sandbox.photos / "\(ending).\(ending)")
      try sandbox.tag("\(ending).\(ending)", colosseum)
    }
    try await sandbox.photo("moved.jpg")
    try sandbox.tag("moved.jpg", Self.position(48.8584, 2.2945))
    try sandbox.tag("moved.xmp", ["XMP:GPSLatitude=41.8902", "XMP:GPSLongitude=12.4922"])
    try sandbox.video("android.mp4", "location=+41.8902+012.4922/")
    try sandbox.video("apple.mov", "com.apple.quicktime.location.ISO6709=+41.8902+012.4922+021.000/")
    let towns = try await sandbox.scannedLibrary().detailsByName().mapValues(\.locality?.town)
    #expect(towns.count == 8 && towns.values.hasOnly { $0 == "Rome" }, "\(towns)")
  }

  @Test func aTypedPlaceWinsOverThePosition() async throws {
    try await sandbox.photo("xmp.jpg", "XMP:City=Oia", "XMP:State=Cyclades", "XMP:Country=Greece")
    try await sandbox.photo("iptc.jpg", "IPTC:City=Oia", "IPTC:Country-PrimaryLocationName=Greece")
    try await sandbox.photo("town.jpg", "XMP:City=Oia")
    try await sandbox.photo("placed.jpg", "XMP:Country=Greece")
    try sandbox.tag("placed.jpg", Self.position(41.8902, 12.4922))
    try await sandbox.photo("roma.jpg", "XMP:City=Roma", "XMP:Country=Italia")
    try sandbox.tag("roma.jpg", Self.position(41.8902, 12.4922))
    let library = try await sandbox.scannedLibrary()
    #expect(try await library.detailsByName()["xmp.jpg"]?.locality?.description == "Oia, Cyclades, Greece")
    #expect(try await [library.stems("Oia"), library.stems("place:greece")] == ["iptc town xmp", "iptc placed xmp"])
    #expect(try await [library.stems("Rome Italy"), library.stems("Italia")] == ["roma", "roma"])
  }

  @Test func anotherAtlasNamesThePositionsAgain() async throws {
    try await sandbox.photo("a.jpg")
    try sandbox.tag("a.jpg", Self.position(39.7889, 19.9222))
    try await sandbox.scan()
    let outdated = "UPDATE place SET country = 'Albania'; UPDATE state SET atlas = ''"
    try Program.tool("sqlite3", sandbox.data / "cache/catalog.sqlite", [outdated])
    let library = try await sandbox.scannedLibrary()
    #expect(try await library.findFiles("").map(\.locality?.country) == ["Greece"])
    #expect(try await library.read(VocabularyRequest()).entries.hasOnly { $0.text != "Albania" })
  }

  @Test func wordsComeFromEachSource() async throws {
    try await sandbox.photo(
      "xmp.jpg", "XMP:Title=Regatta", "XMP:Description=Zoë wins", "XMP:HierarchicalSubject=Sport|Sailing",
      "XMP:Subject=Sport", "XMP:Subject=Sailing", "XMP:Subject=sea", "XMP:Rating=4")
    try await sandbox.photo(
      "iptc.jpg", "IPTC:CodedCharacterSet=UTF8", "IPTC:ObjectName=Regatta", "IPTC:Caption-Abstract=Zoë wins",
      "IPTC:Keywords=Sport|Sailing", "IPTC:Keywords=sea")
    try await sandbox.photo("latin.jpg", "IPTC:Caption-Abstract=Zoë’s 5 €")
    try await sandbox.photo("comment.jpg", "UserComment=Zoë’s 5 €")
    try await sandbox.photo(
      "exif.jpg", "XPTitle=Regatta", "ImageDescription=Zoë wins", "XPKeywords=Sport|Sailing;sea", "EXIF:Rating=4",
      "Make=NIKON CORPORATION", "Model=NIKON D70")
    try await sandbox.photo("sidecar.jpg", "XMP:Title=Before", "XMP:Rating=1", "XMP:Subject=sea")
    try sandbox.tag("sidecar.xmp", ["Title=Regatta", "Description=Zoë wins", "TagsList=Sport/Sailing", "Rating=4"])
    try await sandbox.photo(
      "others.jpg", "XMP-acdsee:Caption=Regatta", "XMP-acdsee:Notes=Zoë wins", "XMP:CatalogSets=Sport|Sailing",
      "LastKeywordXMP=sea", "XMP-microsoft:RatingPercent=75")
    try await sandbox.photo(
      "filler.jpg", "ImageDescription=OLYMPUS DIGITAL CAMERA         ", "XMP:Rating=0", "XMP:Title=<KENOX S630>",
      "HierarchicalSubject=darktable|exported")
    let files = try await sandbox.scannedLibrary().detailsByName()
    let words = FileWords(title: "Regatta", caption: "Zoë wins", keywords: [["Sport", "Sailing"], ["sea"]])
    for name in ["xmp", "iptc", "exif", "sidecar", "others"] {
      #expect(files[name + ".jpg"]?.words == words, "\(name)")
      #expect(files[name + ".jpg"]?.rating == (name == "iptc" ? nil : 4), "\(name)")
    }
    #expect(files["latin.jpg"]?.words.caption == "Zoë’s 5 €")
    #expect(files["comment.jpg"]?.words.caption == "Zoë’s 5 €")
    #expect(files["exif.jpg"]?.item.camera?.hasSuffix("NIKON D70") == true)
    #expect(files["filler.jpg"]?.words == FileWords() && files["filler.jpg"]?.rating == nil)
  }
}
