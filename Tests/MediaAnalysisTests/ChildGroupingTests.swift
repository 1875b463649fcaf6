import AnalysisTestSupport
import Basics
import MediaAnalysis
import Testing

struct ChildGroupingTests {
  let sandbox: Sandbox
  let analyzer: FaceGroupAnalyzer

  init() throws {
    sandbox = try Sandbox()
    analyzer = try sandbox.analyzer()
  }

  /// Stores one photo for each vector, and returns the entities of all faces so far, in order.
  func group(_ vectors: [[Float]], named prefix: String = "") async throws -> [FaceGroupAnalyzer.Entity.ID?] {
    try await analyzer.insertFaces(vectors.enumerated().map { ("\(prefix)\($0)", "", SyntheticFaces.found([$1])) })
    try await analyzer.update()
    return try await analyzer.allFaces.all().map(\.entityID)
  }

  @Test func differentBabiesStayApartAndEachJoinsTheirOlderSelf() async throws {
    var faces = SyntheticFaces(seed: 1)
    let children = (0..<20).map { _ in faces.direction() }
    let vectors = children.flatMap { child in
      [Float(0.7), 0.65, 0.6, 0.4, 0].map { SyntheticFaces.baby(faces.near(child, cosine: 0.72), infancy: $0) }
    }
    let entities = try await group(vectors)
    #expect(entities.chunks(of: 5).hasOnly { Set($0).count == 1 })
    #expect(Set(entities).count == 20)
  }

  @Test func aLikenessTooWeakForAdultsJoinsAChild() async throws {
    var faces = SyntheticFaces(seed: 2)
    let pairs = (0..<2).map { _ in
      let one = SyntheticFaces.baby(faces.direction(), infancy: 0)
      return [one, faces.near(one, cosine: 0.41)]
    }
    let entities = try await group(pairs[0] + pairs[1].map { SyntheticFaces.baby($0) })
    #expect(entities[0] != entities[1])
    #expect(entities[2] == entities[3])
  }

  func date(_ assets: some Sequence<Int>, named prefix: String = "", year: Int) async throws {
    try await analyzer.setDates(assets.map { ("\(prefix)\($0)", LocalTime(year: year, month: 6, day: 1)) })
  }

  @Test(arguments: [(2011, 1), (2018, 2)]) func twoBabiesYearsApartAreTwoPeople(year: Int, people: Int) async throws {
    var faces = SyntheticFaces(seed: 3)
    let family = faces.direction()
    #expect(try await Set(group((0..<8).map { _ in SyntheticFaces.baby(faces.near(family)) })).count == 1)
    try await date(0..<4, year: 2010)
    try await date(4..<8, year: year)
    let entities = try await group([])
    #expect(Set(entities).count == people)
    #expect(entities.chunks(of: 4).hasOnly { Set($0).count == 1 })
  }

  @Test(arguments: [2010, 2018]) func aChildWhoGrowsOrWasScannedOnOneDayStaysOne(year: Int) async throws {
    var faces = SyntheticFaces(seed: 4)
    let child = faces.direction()
    _ = try await group((0..<8).map { SyntheticFaces.baby(faces.near(child), infancy: $0 < 4 ? 0.72 : 0.37) })
    try await date(0..<4, year: 2010)
    try await date(4..<8, year: year)
    #expect(try await Set(group([])).count == 1)
  }

  @Test func birthDatesTellSiblingsWhoLookAlikeApart() async throws {
    var faces = SyntheticFaces(seed: 5)
    let family = faces.direction()
    _ = try await group((0..<4).map { _ in SyntheticFaces.baby(faces.near(family, cosine: 0.97), infancy: 0.7) })
    try await date([2], year: 2010)
    try await date([3], year: 2015)
    let ids = try await analyzer.allFaces.all().map(\.id)
    var siblings = ["older", "younger"].enumerated().map {
      FaceGroupAnalyzer.Constraints.Group(id: .init($1), faces: [ids[$0]], attracts: true)
    }
    try await analyzer.update(constraints: .init(groups: siblings))
    #expect(try await group([])[2...].hasOnly { $0 != siblings[0].id && $0 != siblings[1].id })
    siblings[0].birth = 2009.5
    siblings[1].birth = 2014.5
    try await analyzer.update(constraints: .init(groups: siblings))
    #expect(try await group([]).map { $0?.rawValue } == ["older", "younger", "older", "younger"])
  }
}
