import Basics
import Browser
import Foundation
import Library
import Model
import Platform
import TestSupport
import Testing

/// What users stored with a release opens whole in every later one, and the JSON that their scripts read keeps its fields.
struct PromiseTests {
  @Test(arguments: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]) func aDataDirectoryOfEachFormatOpensWhole(format: Int)
    async throws
  {
    let sandbox = try Sandbox()
    try sandbox.copyFixture(format)
    let library = sandbox.library()
    func people() async throws -> [String] {
      try await library.allPeople().map {
        "\($0.name ?? "-") \($0.faces)\($0.isFavourite ? " ★" : "")\($0.isHidden ? " hidden" : "")"
          + ($0.born.map { " born \($0)" } ?? "")
      }
    }
    // From format 3 on there are three more steps: a birth date, a drawn face and a presence.
    let first = format < 3 ? ["Joe 3 ★", "Barack 5"] : ["Joe 5 ★", "Barack 5 born 1961-08-04"]
    let expected = first + ["Eileen Çollins 1", "- 1", "- 1 hidden"]
    // Format 5 adds a corrected date.
    let redated = format < 5 ? 0 : 1
    try await library.recover()
    #expect(try await library.find("1948-06").count == redated)
    #expect(try await people() == expected)
    #expect(try await library.face(in: "obama-speech.jpg").id == library.allPeople()[1].cover)
    #expect(try await library.read(VideoRequest(item: library.face(in: "visit.mp4").item.id)).highlights.count == 2)
    #expect(try await library.picture(.face(library.allPeople()[0].cover), size: PixelSize(side: 9)).meanValue > 20)
    // Format 6 adds scenes. Their stored vectors answer without the model, which the scans below would need.
    #expect(try await library.areScenesOn() == (format >= 6))
    if format >= 6 {
      let example = try await library.face(in: "obama-speech.jpg").item.id
      let similar = try await library.files(matching: .scene(.likeItem(example, name: "")))
      let names = similar.map(\.item.path.name.description)
      #expect(names.count == 8 && names.contains("visit.mp4") && !names.contains("coffee.jpg"))
      try await library.turnOffScenes()
    }
    // Format 12 adds the words in pictures.
    #expect(try await library.isTextOn() == (format >= 12))
    #expect(try await library.stems("text:warranty") == (format >= 12 ? "sign" : ""))
    // Format 7 adds picks and albums, in five steps.
    func expectPicks() async throws {
      guard format >= 7 else { return }
      #expect(
        try await [library.stems("is:favourite rating:4"), library.stems("is:discarded")] == ["coffee", "rocket"])
      #expect(
        try await library.read(AlbumsRequest(withFavourites: false)).map {
          "\($0.name) \($0.items > 1) \($0.search ?? "-")"
        } == ["For Oma true -", "His true Joe"] + (format < 10 ? [] : ["Ours false -"]))
    }
    try await expectPicks()
    var undone: [String] = []
    while let step = try? await library.apply(.undo) { undone.append(step) }
    try await library.regroup()
    #expect(
      undone.count == [1: 9, 2: 9, 3: 12, 4: 12, 5: 13, 6: 13, 7: 18, 8: 18, 9: 18, 10: 21, 11: 22, 12: 22][format])
    #expect(
      undone.first == "Undone: Hid an unnamed person" && undone.last == "Undone: Named Barack")
    #expect(try await library.read(NamesRequest()) == [])
    for _ in undone { try await library.correct(.redo) }
    #expect(try await people() == expected)

    // The folder that it was made from is long gone, and the same photos turn up elsewhere.
    try await library.addFolders([Checkout.samples])
    // Photos that an earlier search went through are searched again, and the video's highlights are made again.
    // Before format 7, each photo is decoded once more for its fingerprint.
    #expect(
      try await library.scan()
        == [1: 13, 2: 13, 3: 13, 4: 13, 5: 13, 6: 13, 7: 1, 8: 1, 9: 1, 10: 0, 11: 0, 12: 0][format])
    #expect(try await library.scan() == 0)
    #expect(try await people() == expected)
    #expect(try await library.find("is:video").map(\.highlightCount) == [2])
    try await library.wipe(everything: false)
    try await library.agree()
    try await library.scan()
    #expect(try await people() == expected)
    try await expectPicks()

    try await library.wipe(everything: true)
    _ = try await library.importNames(from: sandbox.data / "exported.json")
    #expect(try sandbox.likeness("scan", Checkout.samples, "--yes").status == 0)
    #expect(try await people() == expected)
    #expect(try await library.find("1948-06").count == redated)
    try await expectPicks()
  }

  /// In format 10, a star from Picasa was taken back, and Picasa's album was renamed and lost a photo.
  @Test func changesToWhatWasImportedStillHold() async throws {
    let sandbox = try Sandbox()
    try sandbox.copyFixture(10)
    try Program.tool("cp -rL", Checkout.samples / "portraits", sandbox.photos)
    try Program.tool("cp", Checkout.root / "Tests/Fixtures/picasa.ini", sandbox.photos / "portraits/.picasa.ini")
    let library = sandbox.library()
    try await library.turnOffScenes()
    try await library.addFolders([sandbox.photos])
    try await library.scan()
    func names(_ query: String) async throws -> [String] {
      try await library.find(query).filter { $0.path.isWithin(sandbox.photos) }.map(\.path.name.description)
    }
    #expect(try await [names("is:favourite"), names("album:Ours")] == [[], ["hopper.jpg"]])
    for _ in 1...4 { try await library.correct(.undo) }
    #expect(try await [names("is:favourite"), names("album:Portraits")].map(\.count) == [1, 2])
  }

  /// In format 11, a trip was named.
  @Test func theNameOfATripStillHolds() async throws {
    let sandbox = try Sandbox()
    try sandbox.copyFixture(11)
    try await sandbox.library().turnOffScenes()
    try await sandbox.plant(Diary.summer.photos)
    #expect(try await sandbox.scannedLibrary().read(TripsRequest()).map(\.title) == ["Honeymoon", "Salzburg"])
  }

  @Test func theFirstReleasesBookmarkStillOpens() throws {
    let saved = #"{"tab":2,"marks":[{"scope":"photos","index":3,"time":0,"isSwitched":true}]}"#
    let bookmark = try JSONDecoder().decode(Bookmark.self, from: Data(saved.utf8))
    #expect(String(decoding: try JSONEncoder().encode(bookmark), as: UTF8.self).contains(#""tab":2"#))
  }

  @Test func theFurtherJSONFields() async throws {
    struct Folders: Decodable {
      struct Folder: Decodable { let path: String, files: Int, offline: Bool }
      let done: String, folders: [Folder]
    }
    struct Doctor: Decodable {
      struct Check: Decodable { let name, status, detail: String }
      let version: String, ok: Bool, checks: [Check]
    }
    struct Person: Decodable { let favourite: Bool, cover: String, stranger: Bool }
    struct File: Decodable { let offline: Bool }
    let sandbox = try await Sandbox.family()
    #expect(try sandbox.likeness("folders", "--json").json(as: Folders.self).folders.map(\.files) == [14])
    #expect(try sandbox.likeness("doctor", "--json").json(as: Doctor.self).ok)
    #expect(try sandbox.likeness("people", "--json").json(as: [Person].self).count == 5)
    #expect(try sandbox.likeness("find", "--json").json(as: [File].self).count == 14)
  }
}
