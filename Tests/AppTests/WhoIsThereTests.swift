import Basics
import Library
import Model
import TestSupport
import Testing

struct WhoIsThereTests {
  @Test func theViewerTheDetailsAndTheSlideshowNameEveryone() async throws {
    let sandbox = try Sandbox()
    var faces = SyntheticFaces(seed: 1)
    try await sandbox.plant([SyntheticPhoto("20200601.jpg", (0..<4).map { _ in faces.direction() })])
    let library = try await sandbox.scannedLibrary()
    for (face, name) in zip(try await library.allFaces(of: nil), ["Anna", "Ben", "Cleo"]) {
      try await library.correct(.name(person: #require(face.person), name))
    }
    try await library.correct(.setBorn(person: library.resolve("Ben"), BirthDate("2015-01-01")))
    let browser = try await KeyScript(sandbox)
    let everyone = "Anna · Ben, age 5 · Cleo"
    for (keys, expected) in [
      ("2 enter", everyone), ("P", everyone), ("esc i", "People    \(everyone) · 1 without a name"),
      ("I", "People    \(everyone) · 1 without a name"),
    ] {
      try await browser.press(keys)
      #expect(browser.screen.contains(expected), "after \(keys)")
    }
  }

  @Test func isUnnamedFindsProminentFacesWithoutAName() async throws {
    let sandbox = try Sandbox()
    var faces = SyntheticFaces(seed: 1)
    let anna = faces.direction()
    try await sandbox.plant([
      SyntheticPhoto("alone.jpg", [anna]), SyntheticPhoto("beside.jpg", [anna, faces.direction()]),
      SyntheticPhoto("behind.jpg", [anna, faces.direction()], heights: [0.4, 0.05]),
      SyntheticPhoto("crowd.jpg", (0..<12).map { _ in faces.direction() }),
      SyntheticPhoto("hidden.jpg", [faces.direction()]), SyntheticPhoto("nobody.jpg", []),
    ])
    let library = try await sandbox.scannedLibrary()
    try await library.correct(.name(person: library.personID(in: "alone.jpg"), "Anna"))
    try await library.correct(.setHidden([library.personID(in: "hidden.jpg")], true))
    #expect(try await library.find("is:unnamed").map(\.path.name.description) == ["beside.jpg"])
    #expect(try await library.find("Anna not is:unnamed").count == 2)
  }

  @Test func thePeopleOfAVideoShowTheirFacesAndAreNamedThere() async throws {
    let sandbox = try Sandbox(samples: ["videos/visit.mp4"])
    let stay = try await sandbox.scannedLibrary().face(in: "visit.mp4")
    let browser = try await KeyScript(sandbox)
    try await browser.press("3 enter")
    #expect(browser.state.view().placements.contains { $0.picture == PictureSource.face(stay.id) })
    #expect(browser.screen.contains("n name") && browser.screen.contains("Person 1"))
    try await browser.press("tab n J o e enter")
    #expect(try await browser.library.face(in: "visit.mp4").name == "Joe")
    #expect(!browser.screen.contains("Person 1") && browser.screen.contains(/\n Joe +▆/))
  }
}
