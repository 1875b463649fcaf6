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

  @Test(arguments: snapshotSizes) func theOthersAreAKeyAway(width: Int, height: Int) async throws {
    let browser = try await KeyScript(Sandbox.family(), width: width, height: height)
    #expect(browser.screen.contains("1 of 3 people · 2 others"))
    try await browser.press("o")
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
    try await browser.press("o")
    await browser.send(atOnce: try keys.split(separator: " ").map { .input(.key(try #require(Key(name: String($0))))) })
    #expect(browser.screen.contains("Hid \(count) people") && browser.screen.contains("There are no others"))
    try await browser.press("u")
    #expect(try await browser.library.read(PeopleRequest(circle: .others, limit: 1)).headcount.others == count)
  }

  @Test func aRangeFollowsTheCursorAndMergesInOneStep() async throws {
    let browser = try await crowd()
    let before = try await browser.library.allPeople()
    try await browser.press("o space right v down")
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
}
