import Basics
import Library
import MediaAnalysis
import Model
import Platform
import TestSupport
import Testing

@Suite(.enabled(if: RealSceneModel.isAskedFor, "It downloads 1.5 GB: scripts/test --filter RealSceneModelTests"))
struct RealSceneModelTests {
  let sandbox: Sandbox
  let models: BytePath

  init() async throws {
    sandbox = try Sandbox()
    models = try await RealSceneModel.folder()
    sandbox.variables["LIKENESS_MODELS"] = "\(models)"
  }

  @Test func aTextHasThePublishedTokens() throws {
    let folder = models / SceneModel.standard.name
    let tower = try TextTower(.standard, in: folder, threads: 1, environment: Environment(sandbox.variables))
    #expect(tower.tokens(of: "A cup of coffee") == [235_250, 7190, 576, 8423, 1] + repeatElement(0, count: 59))
  }

  @Test func photosAreFoundInAnyLanguageAndWhatIsNotThereFindsNothing() async throws {
    for sample in Sandbox.threePeople + ["things/coffee.jpg", "things/rocket.jpg"] { try sandbox.add(sample) }
    let library = try await sandbox.libraryWithScenes()
    let expected = [
      "a cup of espresso": ["coffee.jpg"], "コーヒー": ["coffee.jpg"], "Rakete": ["rocket.jpg"],
      "a woman in a naval uniform": ["hopper.jpg"], "a giraffe": [], "a birthday cake": [],
    ]
    for (text, names) in expected {
      #expect(try await library.find("about:\"\(text)\"").map(\.path.name.description) == names, "\(text)")
    }
  }

  @Test func aVideoIsFoundAtItsMoment() async throws {
    let shots = ["things/coffee.jpg", "things/rocket.jpg", "portraits/biden.jpg"]
    let inputs = shots.flatMap { ["-loop", "1", "-t", "4", "-i", "\(Checkout.samples / $0)"] }
    let scaled = shots.indices.map { "[\($0)]scale=640:480,setsar=1[shot\($0)];" }.joined()
    let filters = "-filter_complex \(scaled)[shot0][shot1][shot2]concat=n=3 -pix_fmt yuv420p"
    try Program.tool("ffmpeg -v error", inputs, filters, sandbox.photos / "three.mp4")
    let library = try await sandbox.libraryWithScenes()
    for (text, shot) in [("a cup of coffee", 0.0..<4), ("Rakete", 4..<8), ("a man in a suit", 8..<12)] {
      let times = try await library.find("about:\"\(text)\"").compactMap(\.hit?.time)
      #expect(times.count == 1 && times.allSatisfy(shot.contains), "\(text): \(times)")
    }
    #expect(try await library.find("about:giraffe").isEmpty)
    let video = try #require(try await library.find("is:video").first).id
    #expect(
      try await library.read(MomentsRequest(item: video, description: "a rocket")).get().map(\.span.lowerBound).hasOnly(
        (4..<8).contains))
    #expect(try await library.read(MomentsRequest(item: video, description: "a giraffe")).get().isEmpty)
  }
}
