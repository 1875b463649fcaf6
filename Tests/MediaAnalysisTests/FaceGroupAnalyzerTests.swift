import AnalysisTestSupport
import Basics
import Foundation
import MediaAnalysis
import Platform
import Synchronization
import Testing

struct FaceGroupAnalyzerTests {
  func asset(_ id: String, _ sample: String) -> MediaIntelligenceImageAsset {
    MediaIntelligenceImageAsset(id: .init(id), kind: .url((Checkout.samples / "\(sample).jpg").fileURL))
  }

  @Test func aStateHasAnIntegerAsApplesDoes() {
    #expect((0...3).map(FaceGroupAnalyzer.State.init) == [.ready, .stale, .updating, nil])
  }

  @Test func theLifeOfAnAnalysis() async throws {
    let sandbox = try Sandbox()
    let analyzer = try sandbox.analyzer()
    #expect(await analyzer.state == .ready)
    let assets = [
      asset("z", "portraits/obama-office"), asset("two", "derived/two-people"), asset("cup", "things/coffee"),
    ]
    let inserted = try await analyzer.insertOrUpdateAssets(assets).all()
    #expect(inserted.map(\.assetID) == assets.map(\.id) && inserted.map(\.faces.count) == [1, 2, 0])
    #expect(inserted.flatMap(\.faces).hasOnly { $0.entityID == nil })
    #expect(await analyzer.state == .stale)

    try await analyzer.update()
    let reopened = try sandbox.analyzer()
    #expect(await reopened.state == .ready)
    #expect(try await reopened.allAssetIDs.all().map(\.rawValue) == ["cup", "two", "z"])
    let obama = try #require(
      try await reopened.fetchFaces([inserted[0].faces[0].id, .init("unknown")]).all().first?.entityID)
    #expect(
      try await Set(reopened.fetchAssetIDs(for: [obama, .init("unknown")]).all().flatMap(\.assetIDs)) == [
        .init("z"), .init("two"),
      ])
    #expect(try await reopened.allFacesByEntityID.all().map(\.faces.count).sorted() == [1, 2])
    #expect(try await reopened.allAssetIDsByEntityID.all().map(\.entityID) == reopened.allEntities.all().map(\.id))
    #expect(try await reopened.fetchFaces(in: [.init("cup"), .init("unknown")]).all().map(\.faces) == [[]])
    #expect(try await reopened.crop(of: inserted[0].faces[0].id)?.starts(with: [0xFF, 0xD8]) == true)
    let face = try await reopened.fetchFaces(for: [obama]).all()[0].faces[0]
    #expect(try JSONDecoder().decode(FaceGroupAnalyzer.Face.self, from: JSONEncoder().encode(face)) == face)

    let matches = try await analyzer.identifyFaces(in: [
      asset("a", "portraits/obama-standing"), asset("b", "portraits/hopper"),
    ]).all()
    #expect(matches.map { $0.faces.map(\.entityID) } == [[obama], [nil]])
    #expect(try await analyzer.allFaces.all().count == 3)

    try await analyzer.deleteAssets([.init("two")])
    #expect(await analyzer.state == .stale)
    #expect(try await analyzer.allFaces.all().map(\.entityID) == [obama])
    try await analyzer.deleteAllAssets()
    #expect(await analyzer.state == .ready)
    try await FaceGroupAnalyzer.purge(workingDirectory: analyzer.workingDirectory)
    #expect(try sandbox.data.filesBelow() == [])
  }

  @Test func anUnchangedAssetIsNotAnalyzedAndAChangedOneKeepsItsIDs() async throws {
    let sandbox = try Sandbox(samples: ["portraits/hopper.jpg"])
    let analyzer = try sandbox.analyzer()
    let path = sandbox.photos / "hopper.jpg"
    var outcomes: [FaceGroupAnalyzer.Outcome] = []
    var faces: [[FaceGroupAnalyzer.Face]] = []
    for round in 0..<3 {
      if round == 2 { try path.write(path.contents() + [0]) }
      try await analyzer.insertOrUpdatePhotos([MediaFile(id: "h", path: path.bytes)], previewSide: 64) {
        outcomes.append($0)
      }
      try await analyzer.update()
      faces.append(try await analyzer.allFaces.all())
    }
    #expect(
      outcomes.map(\.wasAnalyzed) == [true, false, true] && outcomes.map { $0.preview != nil } == [true, false, true])
    #expect(faces[0].count == 1 && faces[0] == faces[2])
  }

  @Test func oneBadFileFailsAlone() async throws {
    let sandbox = try Sandbox()
    let analyzer = try sandbox.analyzer()
    let error = await #expect(throws: MediaIntelligenceError.mediaProcessing) {
      _ = try await analyzer.insertOrUpdateAssets([asset("lost", "nowhere"), asset("good", "portraits/hopper")])
    }
    #expect(error?.localizedDescription.contains(/lost.*nowhere.jpg.*No such file/) == true)
    #expect(try await analyzer.allAssetIDs.all() == [.init("good")])
  }

  @Test func theWorkingDirectoryMustExist() {
    do {
      _ = try FaceGroupAnalyzer(workingDirectory: URL(fileURLWithPath: "/no/such/directory"))
      Issue.record("it opened")
    } catch MediaIntelligenceError.workingDirectory {
    } catch {
      Issue.record(error)
    }
  }

  @Test func aCancelledUpdatePassesThroughUpdatingAndComesBackStale() async throws {
    let sandbox = try Sandbox()
    let analyzer = try sandbox.analyzer()
    try await analyzer.insertOrUpdateAssets([asset("h", "portraits/hopper")])
    let lock = try await DirectoryLock.acquire(sandbox.data / "analysis")
    let update = Task { try await analyzer.update() }
    try await eventually("the update") { await analyzer.state == .updating }
    update.cancel()
    await #expect(throws: CancellationError.self) { try await update.value }
    lock.release()
    #expect(await analyzer.state == .stale)
  }

  @Test func concurrentCallsAreSafe() async throws {
    let sandbox = try Sandbox()
    let analyzer = try sandbox.analyzer()
    try await withThrowingTaskGroup(of: Void.self) { group in
      for (index, name) in ["office", "speech", "standing", "office"].enumerated() {
        let asset = asset("\(index)", "portraits/obama-\(name)")
        group.addTask {
          try await analyzer.insertOrUpdateAssets([asset])
          try await analyzer.update()
        }
      }
      try await group.waitForAll()
    }
    #expect(await analyzer.state == .ready)
    #expect(try await analyzer.allFacesByEntityID.all().map(\.faces.count) == [4])
  }
}
