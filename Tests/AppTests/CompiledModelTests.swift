import Basics
import Platform
import TestSupport
import Testing

struct CompiledModelTests {
  struct Face: Decodable, Equatable {
    let path: String
    let box: [Double]
  }

  let sandbox: Sandbox
  var folder: BytePath { sandbox.home / ".cache/likeness" }

  init() throws {
    sandbox = try Sandbox(samples: Sandbox.threePeople)
    sandbox.variables["XDG_CACHE_HOME"] = nil
  }

  func facesOfNewLibrary() throws -> [Face] {
    try Program.tool("rm -rf", sandbox.data)
    let scan = try sandbox.likeness("scan", "\(sandbox.photos)", "--yes")
    #expect(scan.status == 0 && scan.output.contains("4 faces of 1 person and 2 others"))
    let faces: [Face] = try sandbox.likeness("faces", "--json").json()
    return faces.sorted(on: \.path)
  }

  func versions() throws -> [Int] { try folder.filesBelow().sorted().map { try FileStatus($0).version } }

  @Test func compiledModelsAreReusedAndADamagedOneIsReplaced() throws {
    let first = try facesOfNewLibrary()
    let written = try versions()
    #expect(written.count == 2)
    #expect(try facesOfNewLibrary() == first && versions() == written)

    let embedder = try #require(try folder.filesBelow().sorted().last)
    var damaged = try embedder.contents()
    damaged[damaged.count / 2] ^= 0x40
    try embedder.write(damaged)
    let afterDamage = try versions()
    #expect(try facesOfNewLibrary() == first)
    #expect(try zip(versions(), afterDamage).map(==) == [true, false])
  }

  @Test func aCacheThatCannotBeWrittenOnlyCostsTime() throws {
    try (sandbox.home / ".cache").write(Array("not a folder".utf8))
    #expect(try facesOfNewLibrary().count == 4)
  }
}
