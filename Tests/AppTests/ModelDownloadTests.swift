import Basics
import MediaAnalysis
import Platform
import TestSupport
import Testing

struct ModelDownloadTests {
  let sandbox: Sandbox
  let server: ModelServer
  let folder: BytePath

  init() throws {
    sandbox = try Sandbox(samples: ["portraits/hopper.jpg"])
    server = try ModelServer(serving: Checkout.models)
    folder = sandbox.home / ".local/share/likeness-runtime/models"
    sandbox.variables["LIKENESS_MODELS"] = nil
  }

  func scan(from behaviour: ModelServer.Behaviour) throws -> Program.Result {
    sandbox.variables["HF_ENDPOINT"] = server.endpoint(behaviour)
    return try sandbox.likeness("scan", sandbox.photos, "--yes")
  }

  /// The script runs in a copy of the checkout, in which set-up is done and the program is built.
  @Test func underScriptsRunAFailureGivesTheCommandThatWorks() throws {
    let clone = sandbox.home / "clone"
    try FileSystem.makeDirectory(clone / ".build/release")
    try FileSystem.makeDirectory(clone / ".deps")
    try Program.tool("cp -r", Checkout.root / "scripts", clone)
    try Program.tool("cp -r", Checkout.models, clone / ".deps/test-models")
    try (clone / "scripts/setup").write("#!/bin/sh\n".utf8)
    try Program.tool("chmod +x", clone / "scripts/setup")
    try Program.tool("touch", ["Package.swift", "Sources", "themes", ".build/release-built"].map { "\(clone / $0)" })
    try FileSystem.link(clone / ".build/release/likeness", to: Checkout.binary)
    try sandbox.add("portraits/biden.jpg", as: "Mum's photos/a.jpg")
    sandbox.variables["HF_ENDPOINT"] = server.endpoint(.forbidden)

    let words = ["\(clone)/scripts/run", "scan", "\(sandbox.photos)/Mum's photos", "--yes"]
    let failure = try Program(words, environment: sandbox.variables).wait()
    let command = try #require(failure.errors.firstMatch(of: /by running: (.*)/)?.1, "\(failure.errors)")
    #expect(
      try Program(["/bin/bash", "-c", String(command)], environment: sandbox.variables).wait().output.contains("1 face")
    )
  }

  @Test func nothingIsFetchedBeforeTheUserAgrees() throws {
    sandbox.variables["HF_ENDPOINT"] = server.endpoint(.plain)
    #expect(try sandbox.likeness("scan", sandbox.photos).status == 1)
    #expect(server.requests.isEmpty && !FileSystem.exists(folder))
  }

  @Test(arguments: [ModelServer.Behaviour.plain, .redirect, .breaking, .stumbling])
  func theFirstScanFetchesTheModels(behaviour: ModelServer.Behaviour) async throws {
    #expect(try scan(from: behaviour).output.contains("1 face"))
    #expect(await sandbox.configuration.availability == .available)
    #expect(try folder.filesBelow().count == 2)
    #expect(server.requests.allSatisfy { $0.text.contains("User-Agent: likeness") })
  }

  @Test(arguments: [
    (ModelServer.Behaviour.forbidden, "answered 403"), (.wrong, "checksum is wrong"), (.tooLong, "sent more than"),
    (.busyForHours, "asks to wait 120 min"),
  ])
  func aFailureIsTwoLinesAndLeavesNoFile(behaviour: ModelServer.Behaviour, cause: String) throws {
    let result = try scan(from: behaviour)
    let lines = result.errors.split(separator: "\n")
    #expect(result.status == 3 && lines.count == 2)
    #expect(lines.first?.contains(cause) == true && lines.last?.contains("--models") == true)
    #expect(try folder.filesBelow() == [])
    #expect(server.requests.count == 1)
  }

  @Test func aLaterRunGoesOnWhereABrokenDownloadStopped() throws {
    let failed = try scan(from: .breakingWithoutRanges)
    #expect(failed.status == 3 && failed.errors.contains("cut short"))
    let part = try #require(try folder.filesBelow().first)
    let size = try FileStatus(part).size
    #expect(part.fileExtension == "part")
    let earlier = server.requests.count
    #expect(try scan(from: .redirect).status == 0)
    #expect(server.requests[earlier + 1].text.contains("Range: bytes=\(size)-"))
  }

  @Test(arguments: [ModelServer.Behaviour.busy, .rateLimited])
  func aBusyServerIsLeftAloneForAsLongAsItAsks(behaviour: ModelServer.Behaviour) throws {
    let result = try scan(from: behaviour)
    #expect(result.status == 0 && result.errors.contains("answered 429; waiting 2 s"))
    #expect(server.requests[1].time - server.requests[0].time >= .seconds(2))
  }
}
