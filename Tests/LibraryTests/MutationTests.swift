import Basics
import Foundation
import Library
import Media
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

  @Test func takeoutFiles() {
    let text = #"{"photoTakenTime": {"timestamp": "1306929600"}, "geoData": {"latitude": 41.9, "longitude": 12.5}}"#
    expectBoth(Array(text.utf8).mutations(2000)) { (try? TakeoutFile($0)) != nil }
  }

  @Test func typedFiles() {
    expectBoth(Array("[Contacts2]\na=A;;\n[a.jpg]\nfaces=rect64(2147266668f5b333),a\n".utf8).mutations(2000)) {
      PicasaFile(String(decoding: $0, as: UTF8.self)).tagSet(for: BytePath("a.jpg")) != nil
    }
    expectBoth(Array("# note\n**/raw/*.png\n!keep[0-9].png\n/top/\n".utf8).mutations(2000)) {
      var rules = IgnoreRules()
      _ = rules.add(String(decoding: $0, as: UTF8.self), in: BytePath("/p"))
      return rules.excludes(BytePath("a.png"), in: BytePath("/p/x/raw"), isDirectory: false)
    }
  }

  @Test func queriesAndDates() {
    let people = [Person(id: PersonID("p"), name: "Mary Jane", faces: 1, photos: 1, cover: FaceID("f"))]
    expectBoth(
      Array("only \"Mary Jane\" or (not jane 2019-06..2020 is:video in:a) 4 july 2015, tag:a rating:1..".utf8)
        .mutations(3000)
    ) {
      (try? Query.parse(String(decoding: $0, as: UTF8.self), people: people)) != nil
    }
    expectBoth(Array("2019:06:21 14:30:00".utf8).mutations(2000)) {
      LocalTime(parsing: String(decoding: $0, as: UTF8.self)) != nil
    }
    expectBoth(Array("IMG_20190621_143000.jpg".utf8).mutations(2000)) {
      DateInName(BytePath(bytes: $0), now: 1_800_000_000) != nil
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
