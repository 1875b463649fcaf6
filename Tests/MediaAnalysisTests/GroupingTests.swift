import AnalysisTestSupport
import Basics
import MediaAnalysis
import Testing

struct GroupingTests {
  /// Stores one photo for each list of vectors, and returns the entities of all faces so far, in order.
  func group(_ photos: [[FoundFace]], in analyzer: FaceGroupAnalyzer, named prefix: String = "") async throws
    -> [FaceGroupAnalyzer.Entity.ID?]
  {
    try await analyzer.insertFaces(photos.enumerated().map { ("\(prefix)\($0)", "", $1) })
    try await analyzer.update()
    return try await analyzer.allFaces.all().map(\.entityID)
  }

  @Test(arguments: [Float(0.8), 0.1]) func facesInBetweenDoNotJoinLookAlikes(quality: Float) async throws {
    let sandbox = try Sandbox()
    var faces = SyntheticFaces(seed: 6)
    let one = faces.direction()
    let other = faces.near(one, cosine: 0.5)
    let photos = [one, other].flatMap { centre in (0..<15).map { _ in SyntheticFaces.found([faces.near(centre)]) } }
    let between = [0.35, 0.5, 0.65].map {
      SyntheticFaces.found([faces.near(SyntheticFaces.between(one, other, $0))], quality: quality)
    }
    let entities = try await group(photos + between, in: sandbox.analyzer())
    #expect(Set(entities[..<15]).count == 1 && Set(entities[15..<30]).count == 1 && entities[0] != entities[15])
  }

  @Test func twinsInOnePhotoStayTwoUntilTheyAreJoined() async throws {
    let sandbox = try Sandbox()
    let analyzer = try sandbox.analyzer()
    var faces = SyntheticFaces(seed: 7)
    let one = faces.direction()
    let twin = faces.near(one, cosine: 0.75)
    let entities = try await group(
      (0..<6).map { _ in SyntheticFaces.found([faces.near(one), faces.near(twin)]) }, in: analyzer)
    #expect(Set(entities).count == 2 && entities[0] != entities[1])
    let mirror = try await analyzer.allFaces.all().prefix(2).map(\.id)
    try await analyzer.update(constraints: .init(groups: [.init(id: .init("both"), faces: mirror)]))
    #expect(try await Set(analyzer.allFaces.all().map(\.entityID)) == [.init("both")])
    try await analyzer.update(constraints: .init())
    #expect(try await analyzer.allFaces.all().map(\.entityID) == entities)
  }

  @Test(arguments: 1...3) func batchesEndLikeOneGoAndKeepTheirIDs(seed: Int) async throws {
    var faces = SyntheticFaces(seed: seed)
    let centres = (0..<120).map { _ in faces.direction() }
    let truth = centres.indices.flatMap { Array(repeating: $0, count: 1 + 150 / ($0 + 1)) }.shuffled(
      using: &faces.random)
    let photos = truth.map {
      SyntheticFaces.found([faces.near(centres[$0], cosine: .random(in: 0.55...0.9, using: &faces.random))])
    }
    let first = try Sandbox()
    let second = try Sandbox()
    let atOnce = GroupingScore(truth: truth, groups: try await group(photos, in: first.analyzer()))
    let analyzer = try second.analyzer()
    var history: [[FaceGroupAnalyzer.Entity.ID?]] = []
    for (number, batch) in photos.chunks(of: photos.count / 20 + 1).enumerated() {
      history.append(try await group(batch, in: analyzer, named: "\(number)-"))
    }
    let last = try #require(history.last)
    #expect(atOnce.f > 0.95 && abs(GroupingScore(truth: truth, groups: last).f - atOnce.f) < 0.005)
    #expect(zip(history[9], last).count { $0 == $1 } * 10 > history[9].count * 9)
  }

  @Test func theSearchByCellsGroupsLikeTheExactOne() async throws {
    var faces = SyntheticFaces(seed: 9)
    let truth = faces.longTail(count: 6000)
    let photos = truth.map { SyntheticFaces.found([faces.face(of: $0)]) }
    var scores: [Double] = []
    for limit in [Int.max, 1_000_000] {
      let sandbox = try Sandbox()
      scores.append(
        GroupingScore(truth: truth, groups: try await group(photos, in: sandbox.analyzer(exactSearchLimit: limit))).f)
    }
    #expect(scores[0] > 0.99 && scores[0] - scores[1] < 0.005)
  }

  @Test func aNamedGroupPullsInAHarderMatchButNotANearTie() async throws {
    let sandbox = try Sandbox()
    let analyzer = try sandbox.analyzer()
    func axis(_ weights: [Int: Float]) -> [Float] { (0..<128).map { weights[$0] ?? 0 } }
    let vectors = [axis([0: 1]), axis([1: 1]), axis([0: 0.445, 2: 0.896]), axis([0: 0.445, 1: 0.435, 3: 0.783])]
    #expect(try await Set(group(vectors.map { SyntheticFaces.found([$0]) }, in: analyzer)).count == 4)
    let ids = try await analyzer.allFaces.all().map(\.id)
    try await analyzer.update(
      constraints: .init(groups: [0, 1].map { .init(id: .init("named\($0)"), faces: [ids[$0]], attracts: true) }))
    let entities = try await analyzer.allFaces.all().map(\.entityID)
    #expect(entities[2] == entities[0] && !entities[..<2].contains(entities[3]))
    #expect(try await analyzer.suggestedMerges().contains { [$0.larger, $0.smaller].contains(entities[3]) })
  }

  @Test func onlyNewFacesAreClusteredUntilTheyAreAFifthOfAll() async throws {
    let sandbox = try Sandbox()
    let analyzer = try sandbox.analyzer()
    var faces = SyntheticFaces(seed: 1)
    var counts: [Int] = []
    for (batch, size) in [100, 10, 10, 10].enumerated() {
      try await analyzer.insertFaces(
        (0..<size).map { ("\(batch) \($0)", "", SyntheticFaces.found([faces.direction()])) })
      counts.append(try await analyzer.faceCountToCluster())
      try await analyzer.update()
    }
    #expect(counts == [100, 10, 10, 130])
    #expect(try await analyzer.faceCountToCluster() == 0)
  }
}
