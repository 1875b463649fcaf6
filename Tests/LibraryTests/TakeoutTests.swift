import Basics
import Library
import Metadata
import Model
import Platform
import TestSupport
import Testing

struct TakeoutTests {
  /// Noon on 1 June 2011.
  static let noon = 1_306_929_600
  static let long = "a_rather_long_name_that_came_from_some_messenger_app"
  let sandbox: Sandbox

  init() throws { sandbox = try Sandbox() }

  @Test func eachFileFindsItsOwnJSON() async throws {
    let pairs = [
      ("old.jpg", "old.jpg.json"), ("older.jpg", "older.json"), ("new.jpg", "new.jpg.supplemental-metadata.json"),
      ("new(1).jpg", "new.jpg.supplemental-metadata(1).json"), ("old(2).jpg", "old.jpg(2).json"),
      ("own (3).jpg", "own (3).jpg.json"), ("UPPER.JPG", "upper.jpg.JSON"),
      ("PXL_with_a_name_of_some_length_1.jpg", "PXL_with_a_name_of_some_length_1.jpg.supplemen.json"),
      ("\(Self.long).jpg", "\(Self.long.prefix(46)).json"), ("trip-edited.jpg", "trip.jpg.supplemental-metadata.json"),
      ("reise-bearbeitet.jpg", "reise.HEIC.json"), ("zoo-edited(1).jpg", "zoo.jpg(1).json"),
      ("Oma_s.jpg", "Oma's.jpg.json"), ("Opa's.jpg", "Opa_s.jpg.json"),
    ]
    try await sandbox.plant((pairs.map(\.0) + ["alone.jpg"]).map { SyntheticPhoto($0, []) })
    for (index, pair) in pairs.enumerated() { try sandbox.takeout(pair.1, taken: Self.noon + index * 86400) }
    try (sandbox.photos / "metadata.json").write(#"{"title": "An album"}"#.utf8)
    let library = try await sandbox.scannedLibrary()
    let dates = try await library.datesByName()
    #expect(pairs.map { dates[$0.0] } == pairs.indices.map { "2011-06-\(($0 + 1).twoDigits) 12:00 takeout" })
    #expect(dates["alone.jpg"]?.hasSuffix("disk") == true)
    #expect(try await library.summary().failed == [])
  }

  @Test func aDateThatWasChangedInGooglePhotosBeatsEXIFAndAZoneDoesNot() async throws {
    try await sandbox.photo("changed.jpg", "DateTimeOriginal=2000:01:01 00:00:01")
    try await sandbox.photo("abroad.jpg", "DateTimeOriginal=2011:06:11 21:00:00")
    try sandbox.takeout("changed.jpg.json", taken: Self.noon)
    try sandbox.takeout("abroad.jpg.json", taken: Self.noon + 10 * 86400)
    #expect(
      try await sandbox.scannedLibrary().datesByName() == [
        "changed.jpg": "2011-06-01 12:00 takeout", "abroad.jpg": "2011-06-11 21:00 exif",
      ])
  }

  @Test func itsPositionGivesThePlaceAndTheZone() async throws {
    try await sandbox.plant(["rome.jpg", "nowhere.jpg"].map { SyntheticPhoto($0, []) })
    try sandbox.takeout(
      "rome.jpg.json", taken: Self.noon, #""geoData": {"latitude": 41.8902, "longitude": 12.4922}"#,
      #""description": "Ice cream""#)
    try sandbox.takeout("nowhere.jpg.json", taken: 1, #""geoData": {"latitude": 0.0, "longitude": 0.0}"#)
    let files = try await sandbox.scannedLibrary().detailsByName()
    let rome = try #require(files["rome.jpg"])
    #expect(rome.locality?.town == "Rome" && rome.words.caption == "Ice cream")
    #expect(rome.item.taken?.dateAndClock == "2011-06-01 14:00")
    #expect(files["nowhere.jpg"]?.coordinate == nil)
  }

  @Test func onlyAShortVideoTakesThePhotosSidecars() async throws {
    try await sandbox.plant(["a.jpg", "b.jpg"].map { SyntheticPhoto($0, []) })
    for name in ["a.mp4", "b.mp4", "own.mp4"] {
      try sandbox.video(name, seconds: 6, "creation_time=2020-01-01T04:10:00Z")
    }
    try sandbox.video("live.mp4")
    for name in ["a.jpg.json", "live.heic.json"] { try sandbox.takeout(name, taken: Self.noon) }
    for name in ["b.xmp", "own.xmp"] { try sandbox.tag(name, ["DateTimeOriginal=1987:06:05 10:00:00"]) }
    #expect(
      try await sandbox.scannedLibrary().datesByName() == [
        "a.jpg": "2011-06-01 12:00 takeout", "a.mp4": "2020-01-01 04:10 video", "live.mp4": "2011-06-01 12:00 takeout",
        "b.jpg": "1987-06-05 10:00 sidecar", "b.mp4": "2020-01-01 04:10 video", "own.mp4": "1987-06-05 10:00 sidecar",
      ])
  }

  @Test func eachBadSidecarOfAPhotoIsNamed() async throws {
    try await sandbox.photo("a.jpg")
    for name in ["a.xmp", "a.jpg.json"] { try (sandbox.photos / name).write("<{".utf8) }
    let failed = try #require(await sandbox.scannedLibrary().summary().failed.first)
    #expect(failed.path.name == BytePath("a.xmp") && failed.reason.contains("a.jpg.json: it is not valid JSON"))
  }

  @Test func aJSONThatArrivesLaterIsRead() async throws {
    try await sandbox.photo("a.jpg")
    let library = try await sandbox.scannedLibrary()
    try sandbox.takeout("a.jpg.json", taken: Self.noon)
    #expect(try await library.scan() == 0)
    #expect(try await library.datesByName() == ["a.jpg": "2011-06-01 12:00 takeout"])
  }

  @Test func aBadSidecarIsNamedAndItsPhotoIsStillListed() async throws {
    let deepXML = String(repeating: "<a>", count: 5000) + String(repeating: "</a>", count: 5000)
    let sidecars = [
      ("a.jpg.json", #"{"photoTakenTime": {"#, "not valid JSON"),
      ("b.jpg.json", String(repeating: "[", count: 100_000), "nested deeper"),
      ("c.jpg.json", String(repeating: " ", count: 1_000_001), "limit"),
      ("d.jpg.xmp", "<rdf:RDF>\(deepXML)</rdf:RDF>", "nested deeper"),
      ("e.jpg.xmp", String(repeating: " ", count: XMPPacket.sizeLimit + 1), "limit"),
      ("f.jpg.xmp", "<rdf:RDF>\((0...2000).map { "<a:p\($0)/>" }.joined())</rdf:RDF>", "kinds of property"),
      ("g.jpg.xmp", "<rdf:RDF \((0...2000).map { "a:p\($0)='1' " }.joined())/>", "kinds of property"),
      ("h.jpg.xmp", "<rdf:RDF>\((0...2000).map { "<a:p xmlns:a='\($0)'/>" }.joined())</rdf:RDF>", "kinds of property"),
    ]
    try await sandbox.plant(sidecars.map { SyntheticPhoto("\(BytePath($0.0).withoutExtension)", []) })
    for (name, text, _) in sidecars { try (sandbox.photos / name).write(text.utf8) }
    let library = try await sandbox.scannedLibrary()
    let failed = try await library.summary().failed
    #expect(failed.map(\.path.name.description) == sidecars.map(\.0))
    #expect(zip(failed, sidecars).hasOnly { $0.reason.contains($1.2) }, "\(failed)")
    #expect(try await library.stems("") == "a b c d e f g h")
  }
}
