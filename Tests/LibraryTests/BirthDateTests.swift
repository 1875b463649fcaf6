import Basics
import Library
import Model
import Platform
import TestSupport
import Testing

struct BirthDateTests {
  @Test(arguments: [
    "2015-06-21", " 2015-6-21 ", "2015/06/21", "2015.06.21", "20150621", "21.6.2015", "21/06/2015", "6/21/2015",
    "21 June 2015", "21st of JUNE 2015", "Jun. 21, 2015", "2015–06–21", "21-Jun-2015",
  ])
  func aDayIsReadAsPeopleTypeIt(text: String) throws {
    #expect(try BirthDate(text).description == "2015-06-21")
  }

  @Test func aMonthOrAYearWillDo() throws {
    let texts = ["2015", "2015-06", "6/2015", "June 2015", "3.4.2015", "4/4/2015"]
    let read = try texts.map { try BirthDate($0).description }
    #expect(read == ["2015", "2015-06", "2015-06", "2015-06", "2015-04-03", "2015-04-04"])
  }

  @Test(arguments: [
    ("3/4/2015", "either way round"), ("2015-02-30", "not a date"), ("21.6.15", "not a date"), ("soon", "not a date"),
    ("", "not a date"), ("1 2 3 2015", "not a date"), ("1 2 2015 4", "not a date"), ("May June 2015", "not a date"),
    ("2015-06-21-1", "not a date"), ("99999999999999999999", "not a date"),
  ])
  func whatIsUnclearIsRefused(text: String, cause: String) {
    let error = #expect(throws: Problem.self) { try BirthDate(text) }
    #expect(error?.description.contains(cause) == true)
  }

  @Test func agesTurnOnTheBirthday() throws {
    let moments = ["2016-02-28", "2016-03-28", "2016-03-29", "2018-02-28", "2018-03-01"].compactMap(
      LocalTime.init(parsing:))
    #expect(
      moments.map(try BirthDate("2016-02-29").age) == ["before birth", "newborn", "1 month", "23 months", "age 2"])
    #expect(moments.map(try BirthDate("2016").age) == ["under 1", "under 1", "under 1", "about 2", "about 2"])
  }

  @Test func itIsUserWork() async throws {
    let family = try await Family()
    func born() async throws -> String? { try await family.library.person(family.person("a1"))?.born?.description }
    try await family.library.correct(.setBorn(person: family.person("c1"), BirthDate("2015-06-21")))
    try await family.library.correct(.merge([family.person("a1"), family.person("c1")]))
    #expect(try await born() == "2015-06-21")
    try await family.library.correct(.setBorn(person: family.person("a1"), nil))
    #expect(try await born() == nil)
    try await family.library.correct(.undo)
    try await family.wipeAndScan()
    #expect(try await born() == "2015-06-21")
    _ = try await family.decisions()
    try await family.library.wipe(everything: true)
    _ = try await family.library.importNames(from: family.sandbox.home / "names.json")
    try await family.scan()
    #expect(try await born() == "2015-06-21")
    await #expect(throws: Problem.self) {
      try await family.library.apply(.setBorn(person: family.person("a1"), BirthDate("2199")))
    }
  }

  @Test func nobodyIsGuessedIntoAPhotoFromBeforeTheirBirth() async throws {
    let sandbox = try Sandbox()
    var faces = SyntheticFaces(seed: 2)
    let look = faces.direction()
    func plant(_ days: [String]) async throws {
      try await sandbox.plant(days.map { SyntheticPhoto("\($0).jpg", [faces.near(look)]) })
    }
    try await plant(["20160101", "20170101", "20140101"])
    let library = try await sandbox.scannedLibrary()
    let ben = try await library.personID(in: "20160101.jpg")
    try await library.correct(.name(person: ben, "Ben"))
    let done = try await library.apply(.setBorn(person: ben, BirthDate("2015")))
    #expect(done == "Set the birth date of Ben to 2015; check 1 face from before then")
    let doubtful = try await library.faces(.leastCertainFirst(person: ben), range: 0..<1)
    #expect(doubtful.elements.map(\.age) == ["before birth"])

    try await plant(["20130101", "20180101"])
    try await library.scan()
    #expect(try await library.face(in: "20130101.jpg").name == nil)
    #expect(try await library.face(in: "20180101.jpg").name == "Ben")
  }
}
