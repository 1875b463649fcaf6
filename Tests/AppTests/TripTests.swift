import Basics
import Library
import Model
import Platform
import TestSupport
import Testing

struct TripTests {
  struct Listed: Decodable, Equatable {
    let id, title, start, end: String
    let places: [String]
    let items: Int
  }

  func titles(_ library: PhotoLibrary) async throws -> [String] {
    try await library.read(TripsRequest()).reversed().map { "\($0.title), \($0.dates)" }
  }

  @Test func aYearWithACommuteAndAMoveHasJustItsThreeTrips() async throws {
    var year = Diary()
    year.add("home", from: "2019-01-06", days: 175, every: 14, hours: [15], at: Diary.munich)
    year.add("work", from: "2019-01-08", days: 100, every: 7, hours: [12], at: Diary.augsburg)
    year.add("work", from: "2019-01-09", days: 100, every: 7, hours: [12], at: Diary.augsburg)
    year.add("weekend", from: "2019-03-09", days: 2, at: Diary.salzburg)
    year.add("home", from: "2019-03-09", hours: [6], at: Diary.munich)
    year.add("breakfast", from: "2019-03-09", hours: [7], at: nil)
    year.add("weekend", from: "2019-03-10", hours: [18], at: nil)
    year.add("portugal", from: "2019-05-14", days: 3, at: Diary.lisbon)
    year.add("portugal", from: "2019-05-17", days: 2, at: nil, camera: "")
    year.add("portugal", from: "2019-05-19", days: 3, at: Diary.porto)
    year.add("stayed", from: "2019-05-15", hours: [13], at: Diary.munich, camera: "Tablet")
    year.add("stayed", from: "2019-05-15", hours: [14], at: nil, camera: "Tablet")
    year.add("move", from: "2019-07-01", days: 2, at: Diary.kassel)
    year.add("home", from: "2019-07-03", days: 3, at: Diary.hamburg)
    year.add("home", from: "2019-07-14", days: 165, every: 14, hours: [15], at: Diary.hamburg)
    year.add("visit", from: "2019-10-10", days: 4, at: Diary.munich)
    let sandbox = try await year.scanned()
    let library = sandbox.library()

    #expect(
      try await titles(library) == ["Salzburg, 9–10 Mar 2019", "Portugal, 14–21 May 2019", "Munich, 10–13 Oct 2019"])
    #expect(try await library.stems("trip:2019-03-09") == year.stems("weekend"))
    #expect(try await library.stems("trip:portugal") == year.stems("portugal"))
    #expect(try await library.stems("trip:germany") == year.stems("visit"))
    #expect(
      try sandbox.likeness("trips", "--json").json(as: [Listed].self)[1]
        == Listed(
          id: "2019-05-14", title: "Portugal", start: "2019-05-14", end: "2019-05-21", places: ["Lisbon", "Porto"],
          items: 16))
    #expect(try sandbox.likeness("find", "trip:spain").errors.contains("No trip has “spain”"))
  }

  @Test func aNameIsADecisionThatOutlastsNewPhotosAndAWipe() async throws {
    var diary = Diary.summer
    let sandbox = try await diary.scanned()
    let library = sandbox.library()
    #expect(try await titles(library) == ["Salzburg, 25–26 May 2019", "Italy and Croatia, 6–11 Jul 2019"])
    #expect(try sandbox.likeness("trips", "rename", "2019", "Both").errors.contains("several trips"))
    #expect(try sandbox.likeness("trips", "rename", "salzburg").errors.contains("was not renamed"))
    try sandbox.likeness("trips", "rename", "croatia", "Our 100% “honeymoon”")
    #expect(try await library.stems("trip:honeymoon") == diary.stems("journey", "unplaced"))
    #expect(try await library.apply(.undo).contains("Renamed the trip Italy and Croatia"))
    #expect(try await library.stems("trip:honeymoon") == "")
    try await library.apply(.redo)

    diary.add("journey", from: "2019-07-05", at: Diary.verona)
    try await library.wipe(everything: false)
    try await sandbox.plant(diary.photos)
    try await sandbox.scan()
    #expect(try await titles(library).last == "Our 100% “honeymoon”, 5–11 Jul 2019")
    #expect(try await library.stems("trip:2019-07-06") == diary.stems("journey", "unplaced"))
    try sandbox.likeness("trips", "rename", "honeymoon")
    #expect(try await titles(library).last == "Italy and Croatia, 5–11 Jul 2019")
  }

  @Test func aForgottenNameLeavesTheNamesOfTrips() async throws {
    var diary = Diary.summer
    var faces = SyntheticFaces(seed: 1)
    diary.add("friend", from: "2019-05-25", at: Diary.salzburg, faces: [faces.direction()])
    let sandbox = try await diary.scanned()
    let library = sandbox.library()
    let friend = try await library.personID(in: "friend-23.jpg")
    try await library.correct(.name(person: friend, "Zebulon"))
    try await library.correct(.nameTrip(library.trip("salzburg"), "Away with Zebulon"))
    try await library.correct(.forget(person: friend))
    #expect(try await library.trip("salzburg").title == "Away with …")
    #expect(try sandbox.dataFiles(containing: "Zebulon".utf8) == [])
  }

  @Test func afterAnUpgradeTheCommandFindsTheTripsFirst() async throws {
    let sandbox = try await Diary.summer.scanned()
    let outdated = "UPDATE state SET reader_version = 4, atlas = ''; DELETE FROM trip"
    try Program.tool("sqlite3", sandbox.data / "cache/catalog.sqlite", [outdated])
    #expect(try sandbox.likeness("trips", "--json").json(as: [Listed].self).count == 2)
  }

  @Test func theOutskirtsOfATownDoNotNameItsTrip() async throws {
    var diary = Diary.summer
    diary.add("rome", from: "2019-09-02", days: 2, at: (41.8902, 12.4922))
    diary.add("rome", from: "2019-09-04", at: (41.9022, 12.4539))
    let sandbox = try await diary.scanned()
    let trip = try await sandbox.library().trip("2019-09")
    #expect(trip.title == "Rome" && trip.towns == ["Rome", "Vatican City"])
  }

  @Test func aTripIsKeptAsAnAlbumWithoutItsDiscards() async throws {
    let sandbox = try await Diary.summer.scanned()
    try sandbox.likeness("discard", sandbox.photos / "weekend-5.jpg")
    #expect(try sandbox.likeness("trips", "keep", "salzburg").output.contains("new album Salzburg 2019"))
    #expect(try await sandbox.library().stems("album:salzburg") == "weekend-6 weekend-7 weekend-8")
  }

  @Test func tripsAndGuessesFollowACorrectedDate() async throws {
    let diary = Diary.summer
    let sandbox = try await diary.scanned()
    let library = sandbox.library()
    let unplaced = sandbox.photos / (diary.stems("unplaced") + ".jpg")
    try sandbox.likeness("date", unplaced, "--set", "2019-05-25 12:00")
    #expect(try await library.stems("trip:salzburg place:salzburg") == diary.stems("weekend", "unplaced"))
    try sandbox.likeness("date", unplaced, "--set", "2019")
    #expect(try await library.stems("place:salzburg") == diary.stems("weekend"))
  }

  @Test func aPlaceIsGuessedFromThePhotosAroundAndNeverExported() async throws {
    var diary = Diary()
    diary.add("placed", from: "2019-07-06", hours: [8], at: Diary.verona)
    diary.add("near", from: "2019-07-06", hours: [9], at: nil)
    diary.add("between", from: "2019-07-06", hours: [13], at: nil)
    diary.add("placed", from: "2019-07-06", hours: [18], at: Diary.venice)
    diary.add("later", from: "2019-07-07", hours: [12], at: nil)
    let sandbox = try await diary.scanned()
    let library = sandbox.library()
    let files = try await library.findFiles("")
    #expect(files.map(\.guessedLocality?.description) == [nil, "Verona, Veneto, Italy", "Veneto, Italy", nil, nil])
    #expect(files.map { $0.locality != nil } == [true, false, false, true, false])
    #expect(try await [library.stems("Verona"), library.stems("not Italy")] == ["near-1 placed-0", "later-4"])
    #expect(try await library.read(AreasRequest(area: .world, covered: 0..<1)).map(\.items).reduce(0, +) == 4)

    for form in ["--stacked", "--jpeg"] {
      let target = sandbox.home / "out\(form)"
      #expect(try sandbox.likeness("export", "file:near", "-o", target, "--location", form).status == 0)
      let tags = try Program.tool("exiftool -a -r", target).output
      #expect(tags.contains("near-1") && !tags.contains("GPS") && !tags.contains("Verona"))
    }

    try FileSystem.remove(sandbox.photos / "placed-0.jpg")
    try await library.scan()
    #expect(try await library.stems("Italy") == "placed-3")
  }
}
