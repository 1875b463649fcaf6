import Basics
import Decisions
import Library
import Model
import Platform
import TestSupport
import Testing

struct StoredHighlightTests {
  @Test func aNameEntersTheReasonsAndLiftsTheHighlightWithoutANewAnalysis() async throws {
    let sandbox = try Sandbox(samples: ["videos/visit.mp4"])
    let library = try await sandbox.scannedLibrary()
    let item = try await library.face(in: "visit.mp4").item.id
    let before = try await library.read(VideoRequest(item: item)).highlights.sorted(on: \.span.lowerBound)
    try await library.correct(.name(person: library.personID(in: "visit.mp4"), "Anna"))
    #expect(try await library.scan() == 0)
    let after = try await library.read(VideoRequest(item: item)).highlights.sorted(on: \.span.lowerBound)
    try #require(before.count == 2 && after.map(\.span) == before.map(\.span))
    #expect(before[0].story.contains("someone "))
    #expect(after[0].story == before[0].story.replacing("someone", with: "Anna"))
    #expect(after[0].score > before[0].score)
    #expect(after[1] == before[1])
  }

  @Test func aDismissalStillHoldsWhenItsHighlightIsMadeLonger() {
    let dismissal = Mark(content: .init("a"), span: 12..<14, isKept: false)
    #expect([10.0..<19, 13.5..<19].map(dismissal.replaces) == [true, false])
  }

  @Test func earlierHighlightsAreMadeAgainAndTheUsersOwnStay() async throws {
    let sandbox = try Sandbox()
    try sandbox.copyFixture(3)
    let library = sandbox.library()
    try await library.recover()
    let item = try await library.face(in: "visit.mp4").item.id
    let earlier = try await library.read(VideoRequest(item: item))
    let last = try #require(earlier.highlights.max(on: \.span.lowerBound))
    try await library.correct(.mark(item: item, dismiss: last.span, keep: 17.25..<18.5))
    try await library.correct(.mark(item: item, dismiss: nil, keep: 1..<3))

    try await library.addFolders([Checkout.samples])
    // The twelve photos are decoded too, for their fingerprints.
    #expect(try await library.scan() == 13)
    let remade = try await library.read(VideoRequest(item: item))
    #expect(remade.levels != earlier.levels)
    #expect(remade.highlights.filter(\.isKept).map(\.span) == [17.25..<18.5, 1..<3])
    #expect(remade.highlights.filter { !$0.isKept }.map { $0.story.contains("Barack") } == [true])
  }
}
