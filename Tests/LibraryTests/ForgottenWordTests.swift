import Basics
import Library
import Model
import TestSupport
import Testing

struct ForgottenWordTests {
  @Test func aNameThatIsAlsoAWordLeavesOnlyWhatConcernsThePerson() async throws {
    let sandbox = try Sandbox()
    var faces = SyntheticFaces(seed: 3)
    try await sandbox.plant([
      SyntheticPhoto("her.jpg", [faces.direction()]), SyntheticPhoto("other.jpg", [faces.direction()]),
    ])
    try sandbox.tag("her.jpg", ["XMP:Description=May and May Lee, 4 May 2019", "Subject=May"])
    try sandbox.tag("other.jpg", ["XMP:Description=Tulips in May", "Subject=May"])
    let library = try await sandbox.scannedLibrary()
    let may = try await library.personID(in: "her.jpg")
    try await library.correct(.name(person: may, "May"))
    try await library.correct(.name(person: library.personID(in: "other.jpg"), "May Lee"))
    for (album, file) in [("May 2019", "her.jpg"), ("With May", "her.jpg"), ("Tulips in May", "other.jpg")] {
      try await library.correct(.album(.add(.files([sandbox.photos / file]), to: album)))
    }
    try await library.correct(.album(.save(search: "caption:\"in may\"", as: "Spring")))
    try await library.correct(.album(.save(search: "May 2019..", as: "Hers")))
    try await library.correct(.forget(person: may))

    for _ in 1...2 {
      #expect(
        try await library.read(AlbumsRequest(withFavourites: false)).map(\.name) == [
          "May 2019", "Spring", "Tulips in May", "With …",
        ])
      #expect(
        try await library.detailsByName().mapValues(\.words) == [
          "her.jpg": FileWords(caption: "… and May Lee, 4 May 2019"),
          "other.jpg": FileWords(caption: "Tulips in May", keywords: [["May"]]),
        ])
      try Program.tool("touch", sandbox.photos / "her.jpg", sandbox.photos / "other.jpg")
      try await library.scan()
    }
  }
}
