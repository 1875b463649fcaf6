import Basics
import Foundation
import Library
import Model
import Platform
import TestSupport
import Testing

struct QuarantineTests {
  let sandbox: Sandbox
  let journal: BytePath

  init() throws {
    sandbox = try Sandbox(samples: ["portraits/hopper.jpg"])
    journal = sandbox.data / "cache/in-work.journal"
  }

  /// Sends the scan a signal in the middle of decoding the photo.
  func interruptScan(with signal: Int32) throws {
    let faults = ["JPEG_SIZE": try FileStatus(sandbox.photos / "hopper.jpg").size, "SIGNAL": Int(signal)]
    #expect(try sandbox.likeness(faults: faults, ["scan", "\(sandbox.photos)", "--yes"]).status == 128 + signal)
  }

  /// A library whose check of a suspect is this script.
  func library(checkingWith script: String, seconds: Int = 60) -> PhotoLibrary {
    var options = sandbox.libraryOptions
    options.decodeCommand = ["/bin/sh", "-c", script].map { BytePath($0) }
    options.decodeTimeLimit = .seconds(seconds)
    return PhotoLibrary(options: options)
  }

  func hasEnded(_ process: String) -> Bool {
    let status = try? File(reading: BytePath("/proc/\(process)/stat")).read(count: 200)
    return status.map { String(decoding: $0, as: UTF8.self).contains(") Z") } ?? true
  }

  @Test(arguments: [SIGINT, SIGTERM, SIGHUP, SIGKILL]) func onlyAKillLeavesASuspect(signal: Int32) async throws {
    try interruptScan(with: signal)
    let checked = sandbox.home / "checked"
    #expect(try await library(checkingWith: "touch \(checked)").scan() == 1)
    #expect(FileSystem.exists(checked) == (signal == SIGKILL))
    #expect(!FileSystem.exists(journal))
  }

  @Test func aCheckComesAfterTheOtherFilesShowsProgressAndEndsWithTheScan() async throws {
    try interruptScan(with: SIGKILL)
    try sandbox.add("portraits/biden.jpg")
    let library = library(checkingWith: "echo $$ >\(sandbox.home)/pid; echo 0.25; exec sleep 600")
    let reports = Recorder<ScanProgress>()
    let scan = Task { try await library.scan(report: reports.add) }
    try await eventually("progress") {
      reports.all.contains { $0.label == "Checking hopper.jpg" && $0.fraction == 0.25 }
    }
    #expect(try await library.allFaces(of: nil).map(\.item.path.name.description) == ["biden.jpg"])
    scan.cancel()
    await #expect(throws: CancellationError.self) { try await scan.value }
    #expect(try hasEnded((sandbox.home / "pid").text().trimmed))
  }

  @Test func atTheTimeLimitAStuckFileFailsForNowAndOneThatAdvancesIsCleared() async throws {
    try interruptScan(with: SIGKILL)
    let stuck = library(checkingWith: "exec sleep 600", seconds: 1)
    #expect(try await stuck.scan() == 0)
    #expect(try await stuck.summary().failed.map(\.reason) == ["decoding it did not finish in 1 s"])
    #expect(try await library(checkingWith: "while echo 0.5; do sleep 0.02; done", seconds: 2).scan() == 1)
  }

  @Test func theChildEndsWhenItsParentIsKilled() async throws {
    try interruptScan(with: SIGKILL)
    let faults = ["JPEG_SIZE": try FileStatus(sandbox.photos / "hopper.jpg").size, "HANG": 1]
    let scan = try sandbox.start(faults: faults, ["scan"])
    func child() -> String? { try? Program.tool("pgrep -f", ["decode --progress \(sandbox.photos)"]).output.trimmed }
    try await eventually("the child") { child() != nil }
    let id = try #require(child())
    scan.signal(SIGKILL)
    _ = try scan.wait()
    try await eventually("the child to end") { hasEnded(id) }
  }

  @Test func theCheckOfAVideoPrintsItsProgress() throws {
    let lines = try sandbox.likeness("decode", "--progress", Checkout.samples / "videos/visit.mp4").output.split(
      separator: "\n")
    #expect(lines.dropLast().hasOnly { (0...1).contains(Double($0) ?? -1) })
  }
}
