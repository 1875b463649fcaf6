import Basics
import Browser
import Library
import Model
import Platform
import Screen
import TestSupport
import Testing

struct StrangerTests {
  @Test func whoIsFoldedAway() async throws {
    let sandbox = try Sandbox()
    var faces = SyntheticFaces(seed: 5)
    let names = ["friend", "once", "behind", "blurred", "spectator", "classmate"]
    let looks = Dictionary(uniqueKeysWithValues: names.map { ($0, faces.direction()) })
    func face(_ name: String) -> [Float] { faces.near(looks[name] ?? [], cosine: 0.95) }
    func crowd(_ file: String, with name: String) -> SyntheticPhoto {
      SyntheticPhoto(file, [face(name)] + (0..<11).map { _ in faces.direction() })
    }
    var photos = [SyntheticPhoto("once.jpg", [face("once")])]
    for number in 1...2 {
      photos.append(SyntheticPhoto("friend\(number).jpg", [face("friend")]))
      photos.append(SyntheticPhoto("behind\(number).jpg", [face("behind"), face("friend")], heights: [0.1, 0.4]))
      photos.append(SyntheticPhoto("blurred\(number).jpg", [face("blurred")], quality: 0.1))
      photos.append(crowd("spectator\(number)-20190601.jpg", with: "spectator"))
      photos.append(crowd("classmate\(number)-201\(number)0601.jpg", with: "classmate"))
    }
    try await sandbox.plant(photos)
    let library = try await sandbox.scannedLibrary()
    func shown() async throws -> [String] {
      let people = try await library.read(PeopleRequest(circle: .main, limit: 9)).people.map(\.id)
      let faces = try await library.allFaces(of: nil)
      return names.filter { name in
        people.contains { $0 == faces.first { $0.item.path.name.description.hasPrefix(name) }?.person }
      }
    }
    #expect(try await shown() == ["friend", "classmate"])
    #expect(try await library.allPeople().count { $0.faces == 2 } == 4)
    #expect(try sandbox.likeness("scan").output.contains("of 2 people and 48 others"))

    try await library.correct(.name(person: library.personID(in: "once.jpg"), "Oma"))
    try await library.correct(.setFavourite([library.personID(in: "behind1.jpg")], true))
    #expect(try await shown() == ["friend", "once", "behind", "classmate"])
    struct Entry: Decodable { let stranger: Bool }
    let listed: [Entry] = try sandbox.likeness("people", "--json").json()
    #expect(listed.count == 50 && listed.count(where: \.stranger) == 46)
    #expect(try await library.find("\(library.personID(in: "blurred1.jpg"))").count == 2)
  }

  @Test(arguments: snapshotSizes) func theOthersAreListedApart(width: Int, height: Int) async throws {
    let browser = try await KeyScript(Sandbox.family(), width: width, height: height)
    #expect(browser.screen.contains("1 of 3 people · 2 others"))
    try await browser.press(": o t h enter")
    try browser.expectSnapshot("others")
    try await browser.press("n O m a enter")
    #expect(browser.screen.contains("Named Oma"))
    try await browser.press("esc G")
    #expect(browser.screen.contains(" 4 people · 1 other"))
    try await browser.press("enter m O m a enter esc g")
    #expect(browser.screen.contains("1 of 4 people · groups") && !browser.screen.contains("Others"))
  }

  /// More than the first screen loads.
  private func crowd() async throws -> KeyScript {
    let sandbox = try Sandbox()
    var faces = SyntheticFaces(seed: 6)
    try await sandbox.plant((0..<90).map { SyntheticPhoto("\($0).jpg", (0..<5).map { _ in faces.direction() }) })
    await (try sandbox.scannedLibrary()).close()
    return try await KeyScript(sandbox)
  }

  @Test(arguments: ["a H", "v G H"]) func allAreHiddenInOneStepHoweverQuickTheKeys(keys: String) async throws {
    let browser = try await crowd()
    let count = try await browser.library.allPeople().count
    #expect(count > 400)
    try await browser.press(": o t h enter")
    await browser.send(atOnce: try keys.split(separator: " ").map { .input(.key(try #require(Key(name: String($0))))) })
    #expect(browser.screen.contains("Hid \(count) people") && browser.screen.contains("There are no others"))
    try await browser.press("u")
    #expect(try await browser.library.read(PeopleRequest(circle: .others, limit: 1)).headcount.others == count)
  }

  @Test func aRangeFollowsTheCursorAndMergesInOneStep() async throws {
    let browser = try await crowd()
    let before = try await browser.library.allPeople()
    try await browser.press(": o t h enter space right v down")
    #expect(browser.screen.contains("Range: 6 selected"))
    try await browser.press("left left v right")
    #expect(browser.screen.contains(" 4 selected") && !browser.screen.contains("Range"))
    try await browser.press("m")
    let merged = try await browser.library.read(PersonRequest(person: before[0].id))
    for index in 2...4 { #expect(try await browser.library.read(PersonRequest(person: before[index].id)) == merged) }
    #expect(merged?.faces == 4)
    try await browser.press("u")
    #expect(try await browser.library.allPeople() == before)
  }

  @Test func strangersWhoMatchByChanceInGroupPhotosGetNoTile() async throws {
    let sandbox = try Sandbox()
    var faces = SyntheticFaces(seed: 7)
    var photos: [SyntheticPhoto] = []
    for (name, count, bystanders, cosine) in [
      ("chance", 2, 4, 0.5), ("parade", 2, 11, 0.5), ("cousin", 2, 4, 0.7), ("aunt", 5, 4, 0.5), ("baby", 2, 0, 0.5),
    ] {
      let first = faces.direction()
      let later = faces.near(first, cosine: Float(cosine))
      for year in 0..<count {
        let everyone = [year == 0 ? first : later] + (0..<bystanders).map { _ in faces.direction() }
        photos.append(SyntheticPhoto("\(name)-201\(year)0601.jpg", everyone))
      }
    }
    try await sandbox.plant(photos)
    var library = try await sandbox.scannedLibrary()
    for _ in ["with the first catalog", "with one that was rebuilt"] {
      let people = try await library.allPeople().filter { $0.faces > 1 }
      var shown: [Substring] = []
      for person in people where !person.isStranger {
        shown.append(try await library.allFaces(of: person.id)[0].item.path.name.description.prefix { $0 != "-" })
      }
      #expect(people.count == 5 && shown.sorted() == ["aunt", "baby", "cousin"])
      await library.close()
      try FileSystem.remove(sandbox.data / "cache/catalog.sqlite")
      library = try await sandbox.scannedLibrary()
    }
  }

  @Test func aBurstIsOneSightingHoweverManyFacesEachFrameShows() async throws {
    let home = try Household()
    let crowd = (0..<12).map { _ in home.faces.direction() }
    for (second, count) in [12, 9, 2].enumerated() {
      home.add(SyntheticPhoto("20190601_12000\(second + 1).jpg", Array(crowd.prefix(count))))
    }
    try await home.scan()
    let people = try await home.library.allPeople()
    #expect(people.count == 12 && people.hasOnly(\.isStranger))
  }

  @Test func aBurstOfAGroupPhotoAndItsCopiesAreOneSighting() async throws {
    let sandbox = try Sandbox()
    let three = ["obama-office", "biden", "hopper"].map { Checkout.samples / "portraits/\($0).jpg" }
    let row = "[0]scale=-2:400[a];[1]scale=-2:400[b];[2]scale=-2:400[c];[a][b][c]hstack=3"
    let variants = [
      "20190601_120001": "null", "20190601_120002": "crop=iw-60:ih-20", "IMG-20190709-WA0001": "scale=800:-2",
    ]
    for (name, change) in variants {
      try MadeFiles.ffmpeg(
        "-i", three[0], "-i", three[1], "-i", three[2], "-filter_complex", ["\(row),\(change)"], "-q:v 3",
        to: sandbox.photos / "\(name).jpg")
    }
    let people = try await sandbox.scannedLibrary().allPeople()
    #expect(people.count == 3 && people.hasOnly { $0.photos == 3 && $0.isStranger })
  }
}
