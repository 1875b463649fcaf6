import Basics
import Library
import Model
import Screen
import TestSupport
import Testing

struct ReviewTests {
  private let home: Household

  /// Anna and Ben have some faces to find, and so has an uncle without a name. Two passers-by look alike.
  init() async throws {
    home = try Household()
    let (anna, ben, uncle, passer) = (
      home.faces.direction(), home.faces.direction(), home.faces.direction(), home.faces.direction()
    )
    home.add("Anna", anna, count: 10)
    home.add("many", home.faces.near(anna, cosine: 0.39), count: 3)
    home.add("close", home.faces.near(anna, cosine: 0.4))
    for number in 0..<11 { home.add("far\(number)", home.faces.near(anna, cosine: 0.24 - Float(number) / 100)) }
    home.add("Ben", ben, count: 9)
    home.add("aside", home.faces.near(ben, cosine: 0.4))
    home.add("uncle", uncle, count: 8)
    home.add("profile", home.faces.near(uncle, cosine: 0.42), count: 6)
    home.add("passer", passer)
    home.add("passer2", home.faces.near(passer, cosine: 0.43))
    try await home.scan()
  }

  private func nameBoth() async throws { try await home.scan(naming: "Anna", "Ben") }

  private func word(_ id: String) async throws -> String {
    Household.word(of: try await home.library.allFaces(of: PersonID(id))[0])
  }

  @Test func theCommandListsTheNamedFirstAndNoTwoStrangers() async throws {
    struct Entry: Decodable { let person: String, other: String, similarity: Double, useful: Bool }
    try await nameBoth()
    var (useful, all): ([String], [String]) = ([], [])
    for entry in try home.sandbox.likeness("review", "--json").json(as: [Entry].self) {
      all.append("\(try await word(entry.person)) \(try await word(entry.other))")
      if entry.useful { useful += all.suffix(1) }
    }
    #expect(useful.prefix(1) == ["Anna many"] && Set(useful[1..<3]) == ["Anna close", "Ben aside"])
    #expect(useful.count == 4 && Set(useful[3].split(separator: " ")) == ["uncle", "profile"])
    #expect(all.starts(with: useful) && all.contains("Anna far0") && all.hasOnly { !$0.hasPrefix("passer") })
    #expect(try home.sandbox.likeness("review").output.split(separator: "\n").count == 5)
  }

  @Test func suggestListsAndApartRefusesInOneStep() async throws {
    struct Entry: Decodable { let person: String, face: String, path: String, faces: Int, similarity: Double }
    try await nameBoth()
    func suggest(_ limit: Int) throws -> [Entry] {
      try home.sandbox.likeness("suggest", "anna", "--limit", limit, "--json").json()
    }
    let first = try suggest(2)
    #expect(first.map(\.faces).sorted() == [1, 3] && first.hasOnly { (0.38...0.42).contains($0.similarity) })
    #expect(try home.sandbox.likeness("suggest", "Anna").output.split(separator: "\n").count == 13)
    let done = try home.sandbox.likeness("apart", "Anna", first[0].person, first[1].person).output
    #expect(done == "Noted that 2 groups are not Anna; they stay apart\n")
    #expect(try suggest(999).hasOnly { !$0.path.contains(/many|close/) })
    try home.sandbox.likeness("undo")
    #expect(try suggest(2).map(\.face) == first.map(\.face))
    #expect(try home.sandbox.likeness("apart", "Anna", "Anna").errors.contains("cannot be apart from themselves"))
    #expect(try home.sandbox.likeness("suggest", "Nobody").errors.contains("there is no person"))
  }

  @Test(arguments: snapshotSizes) func reviewGoesRoundByGainAndSaysWhenToStop(width: Int, height: Int) async throws {
    try await nameBoth()
    let browser = try await KeyScript(home.sandbox, width: width, height: height)
    try await browser.press("R y")
    #expect(browser.screen.contains("Nothing is ticked"))
    try await browser.press("space space x")
    #expect(browser.screen.contains("Some faces are ticked"))
    try await browser.press("left")
    try browser.expectSnapshot("review")
    let ticked = browser.screen
    #expect(ticked.contains("y adds 4, and rules out 10"))
    try await browser.press("y")
    #expect(
      browser.screen.contains("Which of these are Ben?")
        && browser.screen.contains("Added 4 faces to Anna, and ruled out 10"))
    try await browser.press("u right")
    #expect(browser.screen == ticked, "undo brings the sheet back with its ticks")
    try await browser.press("y tab")
    #expect(browser.screen.contains("Which of these are the person at the top?"))
    try await browser.press("space y")
    try browser.expectSnapshot("review-over")
    try await browser.press("enter")
    #expect(browser.screen.contains("Only long shots are left"))
    try await browser.press("R")
    #expect(browser.screen.contains("Which of these are Ben?"))
  }

  @Test func aSheetFollowsANameUnlessTheUserHasGoneOn() async throws {
    let browser = try await KeyScript(home.sandbox)
    try await browser.press("n A n n a enter")
    #expect(browser.screen.contains("Which of these are Anna?") && browser.screen.contains("Named Anna"))
    try await browser.press("enter")
    #expect(browser.screen.contains(/1 of \d .*(many|close)-/))
    try await browser.press("esc tab")
    #expect(browser.screen.contains("2 of 5 people"), "Tab goes on to the next unnamed person, as it does in People")
    try await browser.press(atOnce: "n B e n enter left")
    #expect(browser.screen.contains("Named Ben") && !browser.screen.contains("Which of these"))
    try await browser.press("right enter M")
    #expect(browser.screen.contains("Which of these are Ben?"))
    try await browser.press(atOnce: "space y x x")
    #expect(browser.screen.contains("Added 1 face to Ben"), "keys that come before the next sheet do not answer it")
  }

  @Test(arguments: snapshotSizes) func newFacesAndLookAlikesHaveTheirSheets(width: Int, height: Int) async throws {
    let home = try Household()
    let anna = home.faces.direction()
    let bea = home.faces.near(anna, cosine: 0.4)
    home.add("Anna", anna, count: 7)
    home.add("Bea", bea, count: 6)
    home.add("doubt", SyntheticFaces.between(anna, bea, 0.49))
    try await home.scan(naming: "Anna", "Bea")
    for number in 0..<3 { home.add("new\(number)", home.faces.near(anna, cosine: 0.8 + Float(number) / 20)) }
    try await home.scan()
    let browser = try await KeyScript(home.sandbox, width: width, height: height)
    try await browser.press("enter")
    #expect(browser.screen.contains("11 photos · 3 new"))
    try await browser.press("C x")
    try browser.expectSnapshot("new-faces")
    try await browser.press("y")
    #expect(
      browser.screen.contains("Checked 3 faces of Anna, and took 1 away") && browser.screen.contains("No new face"))
    try await browser.press("R tab space")
    try browser.expectSnapshot("look-alikes")
    try await browser.press("y")
    #expect(try await home.words(of: "Bea").starts(with: ["Bea", "doubt"]))
  }

  @Test func unnamedGroupsAreToldApartByTheirSize() async throws {
    let sandbox = try await Sandbox.family()
    let library = try await sandbox.scannedLibrary()
    let people = try await library.allPeople().map(\.id)
    #expect(
      try await library.apply(.apart(person: people[0], from: [people[1]]))
        == "Noted that the group of 4 faces is not the person in the group of 6 faces; they stay apart")
  }
}
