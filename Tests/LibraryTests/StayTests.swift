import Basics
import Library
import Model
import TestSupport
import Testing

struct StayTests {
  private func stays(of video: String, in library: PhotoLibrary) async throws -> [Face] {
    try await library.read(VideoRequest(item: library.face(in: video).item.id)).faces
  }

  private func lecture() throws -> Sandbox {
    let sandbox = try Sandbox()
    try (sandbox.photos / "pendulum.mp4").write(Checkout.lecture.contents())
    return sandbox
  }

  /// The lecturer holds a ball until 13 s. Three students are shown at 10.5 s and at 26.7 s, and the hall at 15 s.
  @Test func nobodyStaysThroughAShotWithoutThemAndABallIsNobody() async throws {
    let sandbox = try lecture()
    let stays = try await stays(of: "pendulum.mp4", in: sandbox.scannedLibrary())
    func people(at time: Double) -> [PersonID] { stays.filter { $0.span?.contains(time) == true }.compactMap(\.person) }
    let lecturer = people(at: 5)
    #expect(lecturer.count == 1 && [12, 18, 25].hasOnly { people(at: $0) == lecturer })
    #expect(people(at: 15) == [] && Set(stays.map(\.person)).count == 4)
    for time in [10.5, 26.7] {
      #expect(people(at: time).count == 3 && Set(people(at: time)).isDisjoint(with: lecturer))
    }
  }

  @Test func aStayEndsWhenThePersonLeavesButNotForABlink() async throws {
    let sandbox = try Sandbox()
    let shown = "between(t,0,2.9)+between(t,3.3,5)+between(t,8,10)"
    try sandbox.film(
      "v.mp4", seconds: 10, "\(Sandbox.table)[t];[1]scale=-2:160[p];[t][p]overlay=20:40:enable='\(shown)'")
    let stays = try await stays(of: "v.mp4", in: sandbox.scannedLibrary())
    #expect(
      stays.compactMap(\.span).map { [$0.lowerBound.rounded(), $0.upperBound.rounded()] } == [[0, 5], [8, 10]])
    #expect(Set(stays.map(\.person)).count == 1)
  }

  /// An earlier release made one stay of the lecturer, and so anchored a decision about him to one frame only.
  @Test func forgettingOneStayErasesItsWholeTrackAtTheNextAnalysis() async throws {
    let sandbox = try lecture()
    let library = try await sandbox.scannedLibrary()
    let first = try await stays(of: "pendulum.mp4", in: library)[0]
    try await library.correct(.move(faces: [first.id], to: .newPerson(name: "Walter")))
    try await library.correct(.forget(person: library.resolve("Walter")))
    try Program.tool("sqlite3", sandbox.data / "names.sqlite", ["DELETE FROM anchor WHERE time > 9"])
    try await library.wipe(everything: false)
    try await library.agree()
    try await library.scan()
    let left = try await stays(of: "pendulum.mp4", in: library)
    #expect(left.count == 6 && left.hasOnly { $0.span?.contains(18) == false })
  }

  @Test func aNameFindsItsStayWhenAnotherFrameIsTheBest() async throws {
    let sandbox = try Sandbox()
    try sandbox.film("v.mp4", seconds: 6, "\(Sandbox.table)[t];[1]scale=-2:160[p];[t][p]overlay=x='t*30':y=40")
    let library = try await sandbox.scannedLibrary()
    let stay = try await library.face(in: "v.mp4")
    try await library.correct(.name(person: #require(stay.person), "Grace"))
    // The anchor is moved to where the face is three seconds earlier or later.
    let shift = try #require(stay.time) < 3 ? 3.0 : -3.0
    let move = "UPDATE anchor SET time = time + \(shift), x = x + \(shift * 30 / 320)"
    try Program.tool("sqlite3", sandbox.data / "names.sqlite", [move])
    try await library.wipe(everything: false)
    try await library.agree()
    try await library.scan()
    #expect(try await library.allFaces(of: nil).map(\.name) == ["Grace"])
  }
}
