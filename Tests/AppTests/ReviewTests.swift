import Basics
import Browser
import Library
import Model
import Platform
import TestSupport
import Testing

struct ReviewTests {
  private struct Entry: Decodable {
    let person, other: String
    let similarity: Double
    let useful: Bool
  }

  private let sandbox: Sandbox
  private var faces = SyntheticFaces(seed: 9)
  private var photos: [SyntheticPhoto] = []

  init() throws { sandbox = try Sandbox() }

  /// One photo for each year from 2010 on.
  private mutating func add(_ name: String, _ look: [Float], count: Int) {
    photos += (0..<count).map { SyntheticPhoto("\(name)-201\($0)0601.jpg", [faces.near(look, cosine: 0.999)]) }
  }

  private func scan(naming names: [String]) async throws -> PhotoLibrary {
    try await sandbox.plant(photos)
    let library = try await sandbox.scannedLibrary()
    for name in names { try await library.correct(.name(person: library.personID(in: "\(name)-20100601.jpg"), name)) }
    return library
  }

  /// Each question as the names of its two sides' files.
  private func queue(_ library: PhotoLibrary) async throws -> [String] {
    let all = try await library.allFaces(of: nil)
    func side(_ id: String) -> String {
      all.first { $0.person == PersonID(id) }.map { String($0.item.path.name.description.prefix { $0 != "-" }) } ?? ""
    }
    let entries: [Entry] = try sandbox.likeness("review", "--json").json()
    #expect(entries.hasOnly { (0.3...0.46).contains($0.similarity) })
    return entries.map { "\(side($0.person)) \(side($0.other))\($0.useful ? "" : " (long shot)")" }
  }

  @Test mutating func theNamedComeFirstByWhatAYesWouldAdd() async throws {
    let anna = faces.direction()
    let uncle = faces.direction()
    let stranger = faces.direction()
    add("Anna", anna, count: 3)
    add("Ben", faces.near(anna, cosine: 0.4), count: 3)
    add("many", faces.near(anna, cosine: 0.37), count: 6)
    add("close", faces.near(anna, cosine: 0.4), count: 1)
    add("far", faces.near(anna, cosine: 0.34), count: 1)
    photos.append(
      SyntheticPhoto("behind-1.jpg", [faces.near(anna, cosine: 0.35), faces.direction()], heights: [0.05, 0.4]))
    add("uncle", uncle, count: 9)
    add("aside", faces.near(uncle, cosine: 0.42), count: 8)
    add("passer", stranger, count: 1)
    add("passer2", faces.near(stranger, cosine: 0.43), count: 1)
    let library = try await scan(naming: ["Anna", "Ben"])
    let asked = try await queue(library)
    #expect(asked.dropLast() == ["Anna many", "Anna close", "Anna far", "Anna behind (long shot)", "uncle aside"])
    #expect(asked.last?.wholeMatch(of: /passer2? passer2? \(long shot\)/) != nil)
    #expect(try sandbox.likeness("review").output.split(separator: "\n").count == 5)

    try await library.correct(.setBorn(person: library.resolve("Anna"), BirthDate("2010-12")))
    #expect(try await queue(library).filter { $0.hasPrefix("Anna") } == ["Anna many", "Anna behind (long shot)"])
  }

  @Test(arguments: snapshotSizes) mutating func thePageShowsTheYearsAndSaysWhenToStop(width: Int, height: Int)
    async throws
  {
    let anna = faces.direction()
    let stranger = faces.direction()
    add("Anna", anna, count: 9)
    add("aside", faces.near(anna, cosine: 0.38), count: 2)
    add("passer", stranger, count: 1)
    add("passer2", faces.near(stranger, cosine: 0.4), count: 1)
    await (try scan(naming: ["Anna"])).close()
    let browser = try await KeyScript(sandbox, width: width, height: height)
    try await browser.press("4")
    #expect(browser.screen.contains(/2010 .* 2018/) && browser.screen.contains(/2010 +2011/))
    #expect(browser.state.view().placements.count >= 6)
    try await browser.press("y")
    try browser.expectSnapshot("review-over")
    try await browser.press("enter")
    #expect(browser.screen.contains("Are these two the same person?") && browser.screen.contains("a long shot"))
    try await browser.press("n")
    #expect(browser.screen.contains("No more questions"))
  }
}
