import Basics
import Library
import Platform
import TestSupport
import Testing

/// Names can be got out of a data directory that cannot be written, also of an earlier format.
struct RescueTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
    try sandbox.copyFixture(1)
  }

  func expectRescue(isFull: Bool) throws {
    let target = sandbox.home / "rescued.json"
    let faults: [String: any CustomStringConvertible] = isFull ? ["FULL_IN": sandbox.data] : ["UNPRIVILEGED": 1]
    let names = try (sandbox.data / "names.sqlite").contents()
    if !isFull { try Program.tool("chmod -R a-w", sandbox.data) }
    let results = try [["names", "export", "\(target)"], ["people"], ["find", "Joe"]].map {
      try sandbox.likeness(faults: faults, $0)
    }
    try Program.tool("chmod -R u+w", sandbox.data)
    #expect(results.map(\.errors) == ["", "", ""])
    #expect(try target.text() == (sandbox.data / "exported.json").text())
    #expect(results[1].output.contains("Barack") && results[2].output.contains("biden-close.jpg"))
    #expect(try (sandbox.data / "names.sqlite").contents() == names)
  }

  @Test(arguments: [false, true], [false, true]) func fromAFullOrReadOnlyDisk(isFull: Bool, isMigrated: Bool) throws {
    if isMigrated { try sandbox.likeness("people") }
    try expectRescue(isFull: isFull)
  }

  /// As when the kernel makes a disk read-only after a power cut: half a commit, and a WAL that nobody has closed.
  @Test func fromADiskThatWentReadOnlyInTheMiddleOfAWrite() async throws {
    try sandbox.likeness("people")
    let halfACommit = "PRAGMA cache_size = 1; BEGIN; DELETE FROM person; INSERT INTO folder SELECT zeroblob(900000)"
    try await SQLiteShell(sandbox.data / "names.sqlite", running: halfACommit).kill()
    try await SQLiteShell(sandbox.data / "cache/catalog.sqlite", running: "UPDATE item SET camera = 'any'").kill()
    #expect(FileSystem.exists(sandbox.data / "names.sqlite-journal"))
    try expectRescue(isFull: false)
  }
}
