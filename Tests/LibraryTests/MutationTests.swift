import Basics
import Foundation
import Library
import Metadata
import Model
import Platform
import TestSupport
import Testing

/// Each parser must take or refuse any bytes without trapping. Both outcomes must occur, or the test reached nothing.
struct MutationTests {
  func expectBoth(_ inputs: [[UInt8]], _ isAccepted: ([UInt8]) throws -> Bool) rethrows {
    let outcomes = try Set(inputs.map(isAccepted))
    #expect(outcomes == [false, true])
  }

  @Test func sidecars() throws {
    let tests = try TagTests()
    for kind in ["mwg", "microsoft"] { try tests.tag(tests.sandbox.home / "a.xmp", as: kind) }
    try expectBoth((tests.sandbox.home / "a.xmp").contents().mutations(500)) {
      (try? XMPPacket($0))?.tagSets.count == 2
    }
  }

  @Test func namesFiles() async throws {
    let family = try await NamesFileTests().decided()
    let path = family.sandbox.home / "in.json"
    let before = try await family.decisions()
    var outcomes: Set<Bool> = []
    for bytes in Array(before.utf8).mutations(300) {
      try Data(bytes).write(to: path.fileURL)
      outcomes.insert((try? await family.library.importNames(from: path)) != nil)
    }
    #expect(outcomes == [false, true])
    #expect(try await family.library.face(in: "a1.jpg").name == "Anna \"Ö\" <&>")
  }
}
