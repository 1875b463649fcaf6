import Basics
import Foundation
import Library
import Model
import Platform
import TestSupport
import Testing

struct FaultTests {
  /// Two people in 4 and 3 photos, scanned, with the first named Anna.
  func named() async throws -> Sandbox {
    let sandbox = try Sandbox()
    var faces = SyntheticFaces(seed: 5)
    try await sandbox.plant(
      [("a", 4), ("b", 3)].flatMap { name, count in
        let centre = faces.direction()
        return (1...count).map { SyntheticPhoto("\(name)\($0).jpg", [faces.near(centre)]) }
      })
    let library = try await sandbox.scannedLibrary()
    try await library.correct(.name(person: library.personID(in: "a1.jpg"), "Anna"))
    await library.close()
    return sandbox
  }

  /// People are numbered as they come, since a group's ID follows from whichever of its photos was done first.
  func everything(in sandbox: Sandbox) throws -> String {
    let text = try ["people", "faces", "find"].map { try sandbox.likeness($0, "--json") }.map { $0.output + $0.errors }
      .joined()
    let ids = text.matches(of: /"p\w{8}"/).map(\.0).unique
    return text.replacing(/"p\w{8}"/) { "\(ids.firstIndex(of: $0.0) ?? -1)" }
  }

  /// Kills the command at seeded moments, runs it again, and compares with a run that nothing disturbed.
  func kill(_ words: [String], times: Int, in sandbox: Sandbox, check: () throws -> Void = {}) throws {
    let restore = try sandbox.saveData()
    let count = try sandbox.changes(madeBy: words)
    let undisturbed = try everything(in: sandbox)
    var random = SeededRandom(seed: times)
    var kills = 0
    for moment in (1...count).shuffled(using: &random) where kills < times {
      try restore()
      // Threads make the number of writes vary a little, so the last few moments may never come.
      guard try sandbox.likeness(faults: ["KILL_AT": moment], words).status == 128 + SIGKILL else { continue }
      kills += 1
      try check()
      let again = try sandbox.start(words).wait()
      #expect(again.status == 0 && again.errors.isEmpty, "killed at \(moment): \(again.errors)")
      #expect(try everything(in: sandbox) == undisturbed, "killed at \(moment)")
    }
    #expect(kills == times)
  }

  @Test func killedDuringAScan() throws {
    let sandbox = try Sandbox(samples: ["portraits/hopper.jpg", "portraits/collins.jpg", "derived/collins-grey.jpg"])
    try FileSystem.makeDirectory(sandbox.data)
    try kill(["scan", "\(sandbox.photos)", "--yes"], times: 20, in: sandbox)
  }

  @Test func killedDuringAGrouping() async throws {
    let sandbox = try await named()
    var faces = SyntheticFaces(seed: 5)
    let anna = faces.direction()
    try await sandbox.plant((0..<9).map { SyntheticPhoto("new\($0).jpg", [faces.near(anna), faces.direction()]) })
    try kill(["scan"], times: 15, in: sandbox)
  }

  @Test func killedDuringANaming() async throws {
    let sandbox = try await named()
    let ben = try await sandbox.library().personID(in: "b1.jpg").rawValue
    try kill(["name", ben, "Ben"], times: 15, in: sandbox) { () throws in
      #expect(try sandbox.likeness("faces", "Anna").status == 0)
    }
  }

  @Test func killedDuringAWipe() async throws {
    let sandbox = try await named()
    try kill(["wipe", "--yes"], times: 12, in: sandbox) {
      let people = try sandbox.likeness("people", "--json").output
      #expect(try people.contains("Anna") || (sandbox.data / "analysis").filesBelow() == [], "all or nothing")
      #expect(try sandbox.likeness("faces", "Anna").status == 0)
    }
  }

  @Test(arguments: [SIGSEGV, SIGKILL]) func aFileThatTakesItsDecoderDownIsSkipped(signal: Int32) throws {
    let sandbox = try Sandbox(samples: Sandbox.threePeople)
    let faults = ["JPEG_SIZE": try FileStatus(sandbox.photos / "biden.jpg").size, "SIGNAL": Int(signal)]
    #expect(try sandbox.likeness(faults: faults, ["scan", "\(sandbox.photos)", "--yes"]).status == 128 + signal)
    for _ in 0..<2 {
      let result = try sandbox.likeness(faults: faults, ["scan"])
      #expect(result.status == 0 && result.output.contains("3 faces") && result.output.contains("1 failed"))
      #expect(result.errors.contains(signal == SIGSEGV ? "biden.jpg: it crashed" : "biden.jpg: decoding it takes too"))
    }
    // A crash is the file's fault. A kill may have been the machine's.
    #expect(try sandbox.likeness("scan").output.contains("failed") == (signal == SIGSEGV))
  }

  @Test func aFullDiskIsAClearErrorAndLosesNoName() async throws {
    let sandbox = try await named()
    let words = ["name", try await sandbox.library().personID(in: "b1.jpg").rawValue, "Ben"]
    let restore = try sandbox.saveData()
    for moment in stride(from: 1, to: try sandbox.changes(madeBy: words) / 2, by: 9) {
      try restore()
      let result = try sandbox.likeness(faults: ["FULL_AT": moment], words)
      #expect(result.status == 1 && result.errors.contains(/full|No space/), "from \(moment): \(result.errors)")
      #expect(try sandbox.likeness("people").output.contains("Anna"))
    }
  }

  @Test func aReadOnlyDirectoryIsAClearError() async throws {
    let sandbox = try await named()
    try Program.tool("chmod -R a-w", sandbox.data)
    let results = try [["name", "Anna", "Other"], ["scan"]].map {
      try sandbox.likeness(faults: ["UNPRIVILEGED": 1], $0)
    }
    try Program.tool("chmod -R u+w", sandbox.data)
    for result in results { #expect(result.status == 1 && result.errors.contains("\(sandbox.data)")) }
    #expect(try sandbox.likeness("people").output.contains("Anna"))
  }

  @Test(
    arguments: ["analysis/faces.sqlite", "analysis/videos.sqlite", "cache/catalog.sqlite", "cache/thumbnails.sqlite"],
    [0, 8192])
  func aDamagedStoreIsRebuiltWithTheNamesKept(store: String, intact: Int) async throws {
    let sandbox = try Sandbox(samples: Sandbox.threePeople)
    try sandbox.film("v.mp4", seconds: 1, Sandbox.table)
    let library = try await sandbox.scannedLibrary()
    try await library.correct(.name(person: library.personID(in: "obama-office.jpg"), "Barack"))
    await library.close()
    let bytes = try (sandbox.data / store).contents()
    try (sandbox.data / store).write(bytes.prefix(intact) + repeatElement(0x55, count: bytes.count - intact))
    try sandbox.add("portraits/obama-standing.jpg")
    #expect(try sandbox.likeness("scan").output.contains("5 faces of 1 person and 2 others"))
    #expect(try sandbox.likeness("find", "Barack").output.count { $0 == "\n" } == 3)
    #expect(try await library.read(VideoRequest(item: library.find("is:video")[0].id)).levels.count == 2)
    #expect(
      try Program.tool("sqlite3", sandbox.data / "cache/thumbnails.sqlite", ["SELECT count(*) FROM thumbnail"]).output
        == "5\n")
  }

  @Test(arguments: ["names.sqlite", "analysis/faces.sqlite", "cache/catalog.sqlite"])
  func aStoreFromALaterReleaseIsRefusedUntouched(store: String) async throws {
    let sandbox = try await named()
    try Program.tool("sqlite3", sandbox.data / store, ["PRAGMA user_version = 99"])
    let before = try (sandbox.data / store).contents()
    let result = try sandbox.likeness("scan")
    #expect(result.status == 1 && result.errors.contains("a later release"))
    #expect(try (sandbox.data / store).contents() == before)
  }

  @Test func twoProcessesShareOneLibrary() throws {
    let sandbox = try Sandbox(samples: Sandbox.threePeople)
    let scans = try (0..<2).map { _ in try sandbox.start(["scan", "\(sandbox.photos)", "--yes"]) }.map { try $0.wait() }
    #expect(scans.map { $0.output.contains("4 analyzed") }.count { $0 } == 1 && scans.hasOnly { $0.status == 0 })
    let ids = try sandbox.likeness("people").output.matches(of: /p\w{8}/).map { String($0.0) }
    let namings = try ids.map { try sandbox.start(["name", $0, "Name \($0)"]) }.map { try $0.wait().status }
    #expect(namings == [0, 0, 0])
    #expect(try sandbox.likeness("people").output.matches(of: /Name p/).count == 3)
  }

  @Test func aWipeStopsAScanFirst() async throws {
    let sandbox = try Sandbox()
    let photo = try (Checkout.samples / "portraits/obama-standing.jpg").contents()
    for index in 1...300 { try (sandbox.photos / "\(index).jpg").write(photo.dropLast(index)) }
    let scan = try sandbox.start(["scan", "\(sandbox.photos)", "--yes"])
    try await eventually("the first faces") { try sandbox.likeness("people", "--json").output != "[]\n" }
    #expect(try sandbox.likeness("wipe", "--yes").status == 0)
    #expect(try scan.wait().errors.contains("being wiped"))
    #expect(try (sandbox.data / "analysis").filesBelow() + (sandbox.data / "cache").filesBelow() == [])
  }

  @Test func aWipeFollowsNoLinkAndRemovesNothingOfOthers() throws {
    let sandbox = try Sandbox()
    let files = ["cache/mine.txt", "elsewhere/faces.sqlite", "holiday.jpg"].map { sandbox.photos / $0 }
    for file in files { try file.write("precious".utf8) }
    try FileSystem.link(sandbox.photos / "analysis", to: sandbox.photos / "elsewhere")
    let result = try sandbox.likeness("wipe", "--everything", "--yes", "--data-dir", sandbox.photos)
    #expect(result.status == 1 && result.errors.contains("is a link"))
    #expect(files.hasOnly(FileSystem.exists))
  }
}
