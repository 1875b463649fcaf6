import Basics
import Library
import Model
import Platform
import TestSupport
import Testing

extension Sandbox {
  /// Anna and June in Rome and Sydney, and a few photos without anyone.
  static func travels() async throws -> Sandbox {
    let sandbox = try Sandbox()
    var faces = SyntheticFaces(seed: 4)
    let anna = faces.direction()
    let june = faces.direction()
    let rome = ["GPSLatitude*=41.8902", "GPSLongitude*=12.4922"]
    let sydney = ["GPSLatitude*=-33.8568", "GPSLongitude*=151.2153"]
    let files: [(name: String, cast: [[Float]], date: String?, tags: [String])] = [
      ("forum", [anna], "2015:07:04", rome + ["Rating=5", "Subject=Ruins", "Description=Zoë's café, “at last”"]),
      ("snow", [anna, june], "2015:01:10", rome + ["Rating=2", "Model=NIKON D70"]),
      ("opera", [anna], "2015:01:20", sydney + ["HierarchicalSubject=Sport|Sailing Boats", "Title=The regatta"]),
      ("bridge", [june], "2015:07:20", sydney + ["Subject=beach"]),
      (
        "duomo", [], "2016:06:01", ["GPSLatitude*=45.4642", "GPSLongitude*=9.19", "Description=東京タワー NEAR a:b \"x\" 🎂"]
      ),
      ("Trip to Rome/IMG_1077", [], "2014:03:01", []), ("Beach-Days/IMG_1180", [], nil, []),
    ]
    try await sandbox.plant(files.map { SyntheticPhoto($0.name + ".jpg", $0.cast.map { faces.near($0) }) })
    for file in files {
      try sandbox.tag(file.name + ".jpg", file.tags + (file.date.map { ["DateTimeOriginal=\($0) 12:00:00"] } ?? []))
    }
    let library = try await sandbox.scannedLibrary()
    try await library.correct(.name(person: library.personID(in: "forum.jpg"), "Anna"))
    try await library.correct(.name(person: library.personID(in: "bridge.jpg"), "June Romero"))
    await library.close()
    return sandbox
  }
}

struct WordSearchTests {
  let sandbox: Sandbox

  init() async throws { sandbox = try await Sandbox.travels() }

  @Test func findAndTheBrowserAgreeOnEachKindOfTerm() async throws {
    let expected = [
      "Rome": "IMG_1077 forum snow", "place:rome": "forum snow", "place:Roma": "forum snow",
      "ITALY": "duomo forum snow",
      "place:\"new south wales\"": "bridge opera", "beach": "IMG_1180 bridge", "tag:beach": "bridge",
      "tag:sport": "opera", "tag:\"Sport|Sailing boats\"": "opera", "tag:sail": "", "regatta": "opera",
      "zoe CAFE": "forum", "\"at last\"": "forum", "\"last at\"": "", "京タ": "duomo", "🎂": "duomo",
      "IMG_1077": "IMG_1077",
      "1077": "IMG_1077", "file:IMG_1": "IMG_1077 IMG_1180", "file:img_10": "IMG_1077", "camera:nik": "snow",
      "nikon": "snow", "rating:4..": "forum", "rating:..2 2015": "bridge opera snow", "rating:0 Anna": "opera",
      "is:undated": "IMG_1180", "july 2015": "bridge forum", "2015 jan": "opera snow", "July 4th, 2015": "forum",
      "summer 2015": "forum opera", "winter of 2015": "bridge snow", "june 2015": "bridge snow",
      "Anna in Rome, summer 2015": "forum", "Anna not in Rome": "opera", "only Anna in Rome": "forum",
      "2015 not tag:ruins not Sydney": "snow", "tag:ruins or place:milan": "duomo forum",
      "2015 not (Anna july 2015)": "bridge opera snow", "not june 2015-01": "opera", "tmp": "",
      "photos of Anna without June": "forum opera", "Rome,2014": "IMG_1077", "title:regatta": "opera",
      "before 2015": "IMG_1077", "Anna after 2015-01": "forum", "Anna since 2015-01-20": "forum opera",
      "until 2015-01-10": "IMG_1077 snow", "from 2014 to 2015-01": "IMG_1077 opera snow",
    ]
    let library = sandbox.library()
    for (text, files) in expected {
      #expect(try await library.stems(text) == files, "\(text)")
      var listing = Listing()
      listing.query = try await library.query(text)
      let stretch = try await Listing.Stretch(0..<99, of: library.read(SectionsRequest(listing: listing)))
      var shown: [Item] = []
      if let stretch { shown = try await library.read(ItemsRequest(listing: listing, stretch: stretch)) }
      #expect(shown.map(\.path.name.withoutExtension.description).sorted().joined(separator: " ") == files, "\(text)")
    }
  }

  @Test func whatFTSWouldObeyIsOnlyText() async throws {
    let library = sandbox.library()
    for text in ["NEAR", "\"a:b\"", "x*", "^x", "caption:\"near (a\""] {
      #expect(try await library.stems(text) == "duomo", "\(text)")
    }
    for text in ["*", "'", "\"\"", "\"name : img\"", "%", "tag:*"] {
      #expect(try await library.stems(text) == "", "\(text)")
    }
  }

  @Test func aSearchThatFindsNothingSaysWhatWouldHelp() throws {
    let advice = [
      "Ana": "Did you mean “Anna”?", "tag:beech": "Did you mean “beach”?",
      "Anna Milan": "Leave one out", "1999": "is:undated",
    ]
    for (text, words) in advice {
      let result = try sandbox.likeness("find", text)
      #expect(result.status == 0 && result.output == "" && result.errors.contains(words), "\(text): \(result.errors)")
    }
    #expect(try sandbox.likeness("find", "not Ana").errors.contains("Nobody is called “Ana”"))
    for text in ["rating:6", "rating:", "tag:", "plaec:rome"] {
      #expect(try sandbox.likeness("find", text).status == 2, "\(text)")
    }
  }

  @Test func theShellMayTakeTheQuotationMarks() throws {
    #expect(try sandbox.likeness("find", "tag:sailing boats").output.hasSuffix("opera.jpg\n"))
    #expect(try sandbox.likeness("find", "tag:ruins Anna").output.hasSuffix("forum.jpg\n"))
  }

  @Test func findPrintsWhatEachFileKnows() throws {
    struct Found: Decodable {
      let takenFrom, takenPrecision: String
      let latitude, longitude: Nullable<Double>
      let place: Nullable<[String: String]>
      let caption: Nullable<String>
      let keywords: [String]
      let rating: Nullable<Int>
    }
    let files: [Found] = try sandbox.likeness("find", "forum or is:undated", "--json").json()
    #expect(files.map(\.takenFrom) == ["exif", "disk"] && files.map(\.keywords) == [["Ruins"], []])
    #expect(files.map(\.place.value?["name"]) == ["Rome", nil] && files.map(\.rating.value) == [5, nil])
  }

  @Test func eachCopyIsFoundByItsOwnWords() async throws {
    try (sandbox.photos / "twin.jpg").write((sandbox.photos / "forum.jpg").contents())
    try sandbox.tag("twin.xmp", ["Subject=print", "DateTimeOriginal=1987:01:01 10:00:00"])
    let library = try await sandbox.scannedLibrary()
    #expect(
      try await [library.stems("tag:print"), library.stems("Anna 1987"), library.stems("2015-07-04")] == [
        "twin", "twin", "forum",
      ])
  }
}
