import Basics
import Library
import Model
import Platform
import TestSupport
import Testing

/// What was forgotten stays gone.
struct ForgettingTests {
  let sandbox: Sandbox
  let library: PhotoLibrary
  let crop: ArraySlice<UInt8>

  init() async throws {
    sandbox = try Sandbox(samples: ["portraits/obama-office.jpg", "portraits/obama-speech.jpg", "portraits/hopper.jpg"])
    library = try await sandbox.scannedLibrary()
    try await library.correct(.name(person: library.personID(in: "obama-office.jpg"), "Xylophia"))
    let face = try await library.face(in: "obama-speech.jpg").id
    crop = try #require(try await sandbox.analyzer().crop(of: .init(face.rawValue))).suffix(400).prefix(64)
  }

  func forget() async throws { try await library.correct(.forget(person: library.allPeople()[0].id)) }
  func traces(_ name: String = "Xylophia") throws -> [BytePath] {
    try sandbox.dataFiles(containing: name.utf8) + sandbox.dataFiles(containing: crop)
  }

  /// The second time the sidecars hold a name that the person had earlier.
  @Test(arguments: [false, true]) func ourOwnSidecarsDoNotBringTheNameBack(isRenamed: Bool) async throws {
    #expect(try await library.writeSidecars().written == 2)
    if isRenamed { try await library.correct(.name(person: library.resolve("Xylophia"), "Other")) }
    try await forget()
    try await library.wipe(everything: false)
    // Without the agreement, tags wait in the catalog.
    try await library.scan()
    #expect(try traces() == [])
    try await library.agree()
    try await library.scan()
    #expect(try traces() == [])
    #expect(try await library.summary().faces == 1)
  }

  @Test func keywordsAndCaptionsLoseTheNameToo() async throws {
    try sandbox.tag(
      "hopper.jpg.xmp", ["HierarchicalSubject=People|Xylophia", "Subject=navy", "Description=At XYLOPHIA's desk"])
    try await library.scan()
    #expect(try await library.stems("tag:xylophia") == "hopper")
    try await forget()
    for _ in 1...2 {
      #expect(try traces() + traces("xylophia") + traces("XYLOPHIA") == [])
      let words = try await library.detailsByName()["hopper.jpg"]?.words
      #expect(words == FileWords(caption: "At …'s desk", keywords: [["navy"]]))
      try await library.wipe(everything: false)
      try await library.scan()
    }
  }

  @Test func tagsThatWereWaitingGoToo() async throws {
    _ = try await library.writeSidecars()
    let person = try await library.resolve("Xylophia")
    try await library.wipe(everything: false)
    try await library.scan()
    #expect(try traces().contains { $0.isWithin(sandbox.data / "cache") })
    try await library.correct(.forget(person: person))
    #expect(try traces() == [])
  }

  @Test func aNewPhotosTagDoesNotBringTheNameBackUntilTheUserDoes() async throws {
    let tags = try TagTests()
    let two = try tags.twoPeople()
    try tags.tag(two, as: "mwg")
    try await library.correct(.name(person: library.resolve("Xylophia"), "Left"))
    try await forget()
    try (sandbox.photos / "two.jpg").write(two.contents())
    try await library.scan()
    #expect(try await tags.names(library) == [nil, "Right"])

    try await library.correct(.name(person: library.personID(in: "hopper.jpg"), "Left"))
    try Program.tool("touch -d 2001-01-01", sandbox.photos / "two.jpg")
    try await library.scan()
    #expect(try await tags.names(library) == ["Left", "Right"])
  }

  @Test func theFaceThatIsKeptForAVanishedFileGoesToo() async throws {
    try FileSystem.remove(sandbox.photos / "obama-speech.jpg")
    try await library.scan()
    #expect(try sandbox.dataFiles(containing: crop) != [])
    try await forget()
    #expect(try traces() == [])
  }

  @Test(arguments: ["cache/catalog.sqlite", "analysis/faces.sqlite"])
  func whileAnotherProcessReadsItFailsAndIsFinishedLater(store: String) async throws {
    await library.close()
    let reader = try await SQLiteShell(sandbox.data / store, running: "BEGIN; SELECT count(*) FROM face")
    let result = try sandbox.likeness("forget", "Xylophia", "--yes")
    #expect(result.status == 1 && result.errors.contains("not yet erased"))
    #expect(result.errors.contains("being read by process \(reader.program.id) "))
    let people = try sandbox.likeness("people")
    #expect(people.status == 0 && !people.output.contains("Xylophia"))
    #expect(try traces() != [])
    reader.kill()
    try sandbox.likeness("people")
    #expect(try traces() == [])
  }
}
