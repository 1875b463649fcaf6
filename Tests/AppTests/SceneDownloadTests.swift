import Basics
import Platform
import TestSupport
import Testing

struct SceneDownloadTests {
  struct Scanned: Decodable { let scenes: Bool, analyzed: Int }

  let sandbox: Sandbox
  let server: ModelServer
  let folder: BytePath

  /// The face models are where a first scan puts them, and the scene model is on the server alone.
  init() throws {
    sandbox = try Sandbox.colours()
    let models = sandbox.home / ".local/share/likeness-runtime/models"
    folder = models / TinySceneModel.name
    try FileSystem.move(sandbox.ownModels / TinySceneModel.name, to: sandbox.home / "served")
    try FileSystem.makeDirectory(models.parent)
    try FileSystem.move(sandbox.ownModels, to: models)
    server = try ModelServer(serving: sandbox.home / "served")
    sandbox.variables["LIKENESS_MODELS"] = nil
    sandbox.variables["HF_ENDPOINT"] = server.endpoint(.breaking)
  }

  func scan(_ flags: String...) throws -> Program.Result {
    try sandbox.start(["scan", "\(sandbox.photos)", "--json"] + flags).wait()
  }

  @Test func theCostIsToldAndNothingIsFetchedWithoutAYes() throws {
    #expect(try !scan("--yes").json(as: Scanned.self).scenes)
    let asked = try scan("--scenes")
    let text = asked.errors.replacing("\n", with: " ")
    #expect(asked.status == 1 && server.requests.isEmpty)
    #expect(text.contains(/MIT licence.*download of [0-9]+ kB.*will take about 1 min/), "\(text)")
  }

  @Test func theTimeIsThatOfFoldersThatWereNeverScanned() throws {
    for number in 0..<2000 { try (sandbox.photos / "many/\(number).jpg").write([1]) }
    sandbox.variables["HF_ENDPOINT"] = server.endpoint(.forbidden)
    #expect(try scan("--scenes", "--yes", "--jobs", "1").errors.replacing("\n", with: " ").contains("about 14 min"))
  }

  @Test func thePinnedRevisionIsFetchedOnceAndTheChoiceIsRemembered() throws {
    #expect(try scan("--scenes", "--yes").json(as: Scanned.self).analyzed == 5)
    #expect(try folder.filesBelow().map(\.name.description) == ["model.safetensors", "tokenizer.model"])
    #expect(server.requests.allSatisfy { $0.text.contains("/tests/tiny/resolve/0abc/") })
    let count = server.requests.count
    #expect(try scan().json(as: Scanned.self).scenes)
    #expect(try !scan("--no-scenes").json(as: Scanned.self).scenes)
    #expect(try scan("--scenes").json(as: Scanned.self).scenes && server.requests.count == count)
  }

  @Test func aFailureSaysHowToSupplyTheFilesAndLeavesItOff() throws {
    sandbox.variables["HF_ENDPOINT"] = server.endpoint(.forbidden)
    let failed = try scan("--scenes", "--yes")
    let lines = failed.errors.split(separator: "\n").drop { !$0.hasPrefix("likeness:") }
    #expect(failed.status == 3 && lines.count == 2)
    #expect(lines.last?.contains("model.safetensors from huggingface.co/tests/tiny into \(folder)") == true)
    #expect(try !scan().json(as: Scanned.self).scenes)
  }

  @Test func aFolderThatTheUserChoseIsNeverFetchedInto() throws {
    let failed = try scan("--scenes", "--yes", "--models", "\(folder.parent)")
    #expect(failed.status == 3 && failed.errors.split(separator: "\n").count == 2)
    #expect(failed.errors.contains("is not in \(folder)") && server.requests.isEmpty)
  }
}
