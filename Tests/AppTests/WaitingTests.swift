import Basics
import Foundation
import Platform
import TestSupport
import Testing

/// Reading never waits for another process, and a writer says which one it waits for.
struct WaitingTests {
  let sandbox: Sandbox

  init() async throws {
    sandbox = try await Sandbox.family()
    #expect(try await sandbox.likeness("name", sandbox.library().personID(in: "a1.jpg"), "Anna").status == 0)
  }

  /// A scan that is suspended in the middle of a decode.
  func suspendedScan() async throws -> Program {
    let photo = try sandbox.add("portraits/hopper.jpg")
    let scan = try sandbox.start(faults: ["JPEG_SIZE": try FileStatus(photo).size, "SIGNAL": Int(SIGSTOP)], ["scan"])
    try await eventually("the scan to stop") { LockHolder.all(of: sandbox.data).contains(where: \.isSuspended) }
    return scan
  }

  func end(_ program: Program) throws {
    program.signal(SIGKILL)
    _ = try program.wait()
  }

  /// A command that waited would be ended by `timeout`.
  func expectReadsToWork() throws {
    let export = ["names", "export", "\(sandbox.home)/out.json", "--yes"]
    for words in [["people"], ["faces", "Anna"], ["find", "Anna"], ["folders"], export, ["doctor"]] {
      let result = try Program(["timeout", "20", "\(Checkout.binary)"] + words, environment: sandbox.variables).wait()
      #expect(result.status == 0 && !result.output.isEmpty && result.errors.isEmpty, "\(words): \(result.errors)")
    }
  }

  @Test func aWipeNamesTheSuspendedScanAndBlocksNoReaderWhenItIsInterrupted() async throws {
    let scan = try await suspendedScan()
    let wipe = try sandbox.start(["wipe", "--yes"])
    try await eventually("the wipe to speak") { wipe.errorsSoFar.contains("\n") }
    #expect(wipe.errorsSoFar == "likeness: waiting for process \(scan.id) (likeness scan), which is suspended\n")
    try end(wipe)
    try expectReadsToWork()
    try end(scan)
    #expect(try sandbox.likeness("people", "--json").output == "[]\n", "the next start finishes the wipe")
  }

  @Test func aCommitThatIsStuckBlocksNoReader() async throws {
    let writer = try await SQLiteShell(sandbox.data / "names.sqlite", running: "BEGIN EXCLUSIVE")
    try expectReadsToWork()
    let naming = try sandbox.start(["name", "Anna", "Anne"])
    try await eventually("the naming to speak") { naming.errorsSoFar.contains("process \(writer.program.id) ") }
    writer.kill()
    #expect(try naming.wait().output.hasPrefix("Renamed"))
  }

  @Test func theBrowserOpensAndNamesTheProcessThatItsScanWaitsFor() async throws {
    let scan = try await suspendedScan()
    let tmux = try Tmux(sandbox)
    try tmux.startBrowser("")
    try await tmux.see("Anna")
    try await tmux.see("Waiting for process \(scan.id) ")
    try tmux.press("q")
    try await tmux.see("status=0")
    try end(scan)
  }
}
