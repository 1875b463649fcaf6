import Basics
import Decisions
import Metadata
import Model
import Platform
import Synchronization
import TestSupport
import Testing

@testable import Analyses
@testable import Library

struct SceneAnalysisTests {
  let sandbox: Sandbox
  var storeFile: BytePath { sandbox.data / "analysis/scenes.sqlite" }
  var weights: BytePath { sandbox.ownModels / TinySceneModel.name / "model.safetensors" }

  init() throws { sandbox = try Sandbox.colours() }

  /// The names of the files that have vectors, the oldest first.
  func described(in library: PhotoLibrary) async throws -> [String] {
    var names: [String] = []
    for item in try await library.find("") where try await !moments(of: item, in: library).isEmpty {
      names.append("\(item.path.name)")
    }
    return names
  }

  func moments(of item: Item, in library: PhotoLibrary) async throws -> [SceneStore.Moment] {
    try await library.scenes.store.moments(of: library.catalog.read { try $0.items.entry(item.id).asset.id })
  }

  func secondsOfMoments() async throws -> [Int] {
    let library = try await sandbox.libraryWithScenes()
    let video = try #require(try await library.find("is:video").first)
    return try await moments(of: video, in: library).compactMap(\.time).map { Int($0) }
  }

  @Test func untilItIsTurnedOnNothingIsStored() async throws {
    let library = try await sandbox.scannedLibrary()
    #expect(!FileSystem.exists(storeFile))
    let whileOff = try #require(await library.checks().first { $0.name == "scene model" })
    #expect(whileOff.verdict == .ok && whileOff.detail.contains("is off"))
    try await library.turnOnScenes()
    #expect(try await library.scan() == 5)
    #expect(try await described(in: library).count == 5)
    #expect(try await library.scan() == 0)
    let whileOn = try #require(await library.checks().first { $0.name == "scene model" })
    #expect(whileOn.verdict == .ok && whileOn.detail.contains(", in "))
  }

  @Test func inAScannedLibraryItTakesTheNewestFirstAndGoesOnWhereItStopped() async throws {
    for day in 10..<20 { try sandbox.addPhoto("201001\(day)_1.jpg", colour: "0x\(day * 4)2020") }
    try sandbox.add("portraits/hopper.jpg", as: "19900101_1.jpg")
    var options = sandbox.libraryOptions
    options.jobs = 1
    let library = PhotoLibrary(options: options)
    try await library.addFolders([sandbox.photos])
    try await library.agree()
    try await library.scan()
    try await library.turnOnScenes()
    let hasResult = Atomic(false)
    let pass = SecondPass {
      #expect((try? await library.scenes.store.assetCount()) == 0)
    } mustYield: {
      hasResult.load(ordering: .relaxed)
    }
    try await library.scan(secondPass: pass) { progress in
      if progress.phase.text.contains("scenes") && progress.done > 0 { hasResult.store(true, ordering: .relaxed) }
    }
    let all = try await library.find("").map { "\($0.path.name)" }
    let done = try await described(in: library)
    #expect((1..<all.count).contains(done.count) && done == all.suffix(done.count))
    #expect(
      try await library.read(StorageRequest()).parts.first { $0.title == "Scenes" }?.remaining == all.count - done.count
    )
    #expect(try await library.scan() == all.count - done.count)
  }

  @Test func whenItIsOnFromTheStartOneDecodeServesAllAnalyses() async throws {
    try sandbox.addVideo("shots.mp4", shots: [("red", 2), ("blue", 2)])
    let decodes = Recorder<AssetID>()
    var watcher = BrightnessAnalysis(in: DataDirectory(root: sandbox.data))
    watcher.drawsOn = [FaceAnalysis.id, SceneAnalysis.id]
    watcher.disturb = { decodes.add($0.id) }
    let library = PhotoLibrary(options: sandbox.libraryOptions) { [watcher] _ in [watcher] }
    try await library.addFolders([sandbox.photos])
    try await library.agree()
    try await library.turnOnScenes()
    try await library.scan()
    #expect(decodes.all.count == 6 && decodes.all.unique.count == 6)
    #expect(try await described(in: library).count == 6)
  }

  @Test func noPictureIsEmbeddedTwice() async throws {
    let original = sandbox.photos / "20180601_1.jpg"
    try Program.tool("jpegtran -progressive -outfile", sandbox.photos / "progressive.jpg", original)
    try sandbox.addVideo("shots.mp4", shots: [("red", 2), ("blue", 2)])
    let library = try await sandbox.libraryWithScenes()
    #expect(try await described(in: library).count == 7)
    #expect(library.scenes.sceneModels.embeddingCount == 5 + 2)
    await library.close()

    try Program.tool("jpegtran -restart 1 -outfile", sandbox.photos / "restarting.jpg", original)
    try FileSystem.remove(sandbox.data / "analysis/videos.sqlite")
    let later = sandbox.library()
    #expect(try await later.scan() == 2)
    #expect(try await described(in: later).count == 8)
    #expect(later.scenes.sceneModels.embeddingCount == 0)
  }

  @Test func turningItOffKeepsTheWorkAndAWipeRemovesAndEndsIt() async throws {
    let library = try await sandbox.libraryWithScenes()
    try await library.turnOffScenes()
    try sandbox.addPhoto("new.jpg", colour: "yellow")
    try await library.scan()
    #expect(try await described(in: library).count == 5)
    try await library.turnOnScenes()
    #expect(try await library.scan() == 1)
    try await library.wipe(everything: false)
    try await library.agree()
    try await library.scan()
    #expect(try await !library.areScenesOn() && !FileSystem.exists(storeFile))
  }

  @Test func aDamagedStoreIsRebuiltAndALostCatalogCostsNothing() async throws {
    await (try sandbox.libraryWithScenes()).close()
    try storeFile.write(Array(repeating: 7, count: 20000))
    let library = sandbox.library()
    #expect(try await library.scan() == 5)
    try await library.catalog.file.remove()
    #expect(try await library.scan() == 0)
    #expect(try await described(in: library).count == 5)
  }

  @Test func aModelThatWasChangedIsRefusedAfterTheFacesAreDone() async throws {
    let library = try await sandbox.libraryWithScenes()
    try weights.write(weights.contents().dropLast() + [1])
    try sandbox.add("portraits/hopper.jpg")
    let obstacle = await #expect(throws: Obstacle.self) { try await library.scan() }
    #expect(obstacle?.problem.contains("\(weights) is damaged") == true)
    #expect(try await library.allPeople().count == 1)
    #expect(await library.checks().first { $0.name == "scene model" }?.verdict == .unavailable)
  }

  @Test func theVectorsOfAnotherModelAreMadeAgain() async throws {
    await (try sandbox.libraryWithScenes()).close()
    try FileSystem.move(weights.parent, to: sandbox.ownModels / "other")
    let description = sandbox.variables["LIKENESS_SCENE_MODEL"]
    sandbox.variables["LIKENESS_SCENE_MODEL"] = description?.replacing(TinySceneModel.name, with: "other")
    let library = sandbox.library()
    #expect(try await described(in: library) == [])
    #expect(try await library.scan() == 5)
  }

  @Test func aVideoGetsAVectorForEachShotAndNoneForWhatIsBlackOrUnchanged() async throws {
    try sandbox.addVideo("shots.mp4", shots: [("black", 2), ("red", 20), ("lime", 1), ("blue", 4)])
    #expect(try await secondsOfMoments() == [2, 22, 23])
  }

  @Test func aLongShotThatChangesGetsAVectorEveryFewSeconds() async throws {
    let scroll = "testsrc2=s=160x120:r=10:d=14,scroll=horizontal=0.004"
    try Program.tool("ffmpeg -v error -f lavfi -i \(scroll) -pix_fmt yuv420p", sandbox.photos / "pan.mp4")
    #expect(try await secondsOfMoments() == [0, 3, 6, 9, 12])
  }
}
