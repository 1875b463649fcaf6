import Basics
import Library
import Model
import Platform
import TestSupport
import Testing

struct AlbumTests {
  let sandbox: Sandbox
  let library: PhotoLibrary

  init() async throws {
    sandbox = try await Sandbox.family()
    library = sandbox.library()
    try await library.correct(.name(person: library.personID(in: "a1.jpg"), "Anna"))
  }

  func photo(_ stem: String) -> BytePath { sandbox.photos / "\(stem).jpg" }

  func albums() async throws -> [String] {
    try await library.read(AlbumsRequest(withFavourites: false)).map {
      "\($0.name) \($0.items)" + ($0.search.map { " = " + $0 } ?? "")
    }
  }

  @Test func anAlbumIsMadeFilledRenamedAndRemovedAndEachStepIsUndone() async throws {
    try sandbox.likeness("album", "add", "For Oma", photo("a1"), photo("b1"), photo("c1"))
    try sandbox.likeness("album", "add", " for  OMA", photo("a1"), photo("d1"))
    try sandbox.likeness("album", "remove", "For Oma", photo("b1"))
    for query in [#"album:"For Oma""#, "oma", #""for oma""#, "album:oma"] {
      #expect(try await library.stems(query) == "a1 c1 d1", "\(query)")
    }
    #expect(try sandbox.likeness("find", "album:For Oma", "Anna").output == "\(photo("a1"))\n")
    #expect(try await library.read(ReadingRequest(query: #require(library.query("oma")))).line == "album “oma”")
    try sandbox.likeness("album", "rename", "for oma", "Für Omi")
    #expect(try await albums() == ["Für Omi 3"])
    #expect(try sandbox.likeness("album", "remove", "fur omi").status == 0)
    #expect(try await albums() == ["Für Omi 3"])
    try sandbox.likeness("album", "delete", "fur omi")
    #expect(try await albums() == [])
    for _ in 1...3 { try sandbox.likeness("undo") }
    #expect(try await albums() == ["For Oma 4"])
  }

  @Test func aMistakeNamesItsCause() async throws {
    try sandbox.likeness("album", "add", "Empty")
    try sandbox.likeness("album", "save", "Hers", "Anna")
    let mistakes = [
      ["add", "empty"]: "already", ["rename", "Hers", "EMPTY"]: "already", ["delete", "Emty"]: "did you mean “Empty”",
      ["add", "Hers", "\(photo("a1"))"]: "saved search", ["remove", "Empty", "\(photo("a1"))"]: "does not hold a1.jpg",
      ["save", "Empty", "Anna"]: "already", ["save", "New", "(Anna"]: "never closed", ["add", " "]: "cannot be empty",
    ]
    for (words, cause) in mistakes {
      let result = try sandbox.start(["album"] + words).wait()
      #expect(result.status != 0 && result.errors.contains(cause), "\(words): \(result.errors)")
    }
    #expect(try await albums() == ["Empty 0", "Hers 6 = Anna"])
  }

  @Test func aSavedSearchStaysCurrentThroughARenamingAndAMerge() async throws {
    try sandbox.likeness("album", "save", "Best", "anna", "is:favourite")
    try sandbox.likeness("pick", photo("a2"), photo("b1"))
    #expect(try await library.stems("best") == "a2")
    try sandbox.likeness("name", "Anna", "Anne Marie")
    #expect(try await albums() == [#"Best 1 = "Anne Marie" is:favourite"#])
    try await library.correct(.name(person: library.personID(in: "b1.jpg"), "Bea"))
    try sandbox.likeness("merge", "Bea", "Anne Marie", "--yes")
    #expect(try await library.stems("album:best") == "a2 b1")
    #expect(try await albums() == ["Best 2 = Bea is:favourite"])
  }

  @Test func savedSearchesThatNameEachOtherEnd() async throws {
    try sandbox.likeness("album", "save", "one", "album:two or file:d1")
    try sandbox.likeness("album", "save", "two", "album:one or file:e1")
    try sandbox.likeness("album", "save", "c1", "c1")
    #expect(try await [library.stems("album:one"), library.stems("album:c1")] == ["d1 e1", "c1"])
  }

  @Test func albumsOutliveAWipeAMoveAndAnExport() async throws {
    try sandbox.likeness("album", "add", "Two", photo("a1"), photo("b1"))
    try sandbox.likeness("album", "save", "Others", "file:c or file:e")
    try sandbox.likeness("names", "export", sandbox.home / "names.json")
    try FileSystem.move(photo("b1"), to: photo("moved"))
    for wipe in [["wipe"], ["wipe", "--everything"]] {
      _ = try sandbox.start(wipe + ["--yes"]).wait()
      if wipe.count == 2 { for _ in 1...2 { try sandbox.likeness("names", "import", sandbox.home / "names.json") } }
      try sandbox.likeness("scan", sandbox.photos, "--yes")
      #expect(try await library.stems("album:two") == "a1 moved")
      #expect(try await albums() == ["Others 3 = file:c or file:e", "Two 2"])
    }
  }

  @Test func aForgottenNameLeavesTheAlbumsToo() async throws {
    try sandbox.likeness("album", "add", "Anna's party", photo("b1"))
    try sandbox.likeness("album", "save", "Hers", "Anna")
    try sandbox.likeness("names", "export", sandbox.home / "names.json")
    await library.close()
    try sandbox.likeness("forget", "Anna", "--yes")
    #expect(try await albums() == ["…'s party 1"])
    #expect(try sandbox.dataFiles(containing: "Anna".utf8) == [])
    try sandbox.likeness("names", "import", sandbox.home / "names.json")
    #expect(try await albums() == ["…'s party 1"])
    #expect(try sandbox.dataFiles(containing: "Anna".utf8) == [])
  }
}
