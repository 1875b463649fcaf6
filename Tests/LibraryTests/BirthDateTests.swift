import Basics
import Library
import Model
import Platform
import TestSupport
import Testing

struct BirthDateTests {
  @Test func itIsUserWork() async throws {
    let family = try await Family()
    func born() async throws -> String? {
      try await family.library.read(PersonRequest(person: family.person("a1")))?.born?.description
    }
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
    let doubtful = try await library.read(FacesRequest(list: .leastCertainFirst(person: ben), range: 0..<1))
    #expect(doubtful.elements.map(\.age) == ["before birth"])

    try await plant(["20130101", "20180101"])
    try await library.scan()
    #expect(try await library.face(in: "20130101.jpg").name == nil)
    #expect(try await library.face(in: "20180101.jpg").name == "Ben")
  }
}
