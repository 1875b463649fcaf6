import Basics
import Library
import Model
import Platform
import TestSupport
import Testing

struct NamesFileTests {
  func decided() async throws -> Family {
    let family = try await Family()
    try await family.library.correct(.name(person: family.person("a1"), "Anna \"Ö\" <&>"))
    try await family.library.correct(.merge([family.person("a1"), family.person("d1")]))
    try await family.library.correct(.reject(faces: [family.face("a2")]))
    try await family.library.correct(.notAFace([family.face("b1")]))
    try await family.library.correct(.setHidden([family.person("c1")], true))
    return family
  }

  @Test(arguments: ["plain", "bom", "crlf", "utf16", "shouting"]) func everyDecisionTravels(variant: String)
    async throws
  {
    let source = try await decided()
    let target = try await Family()
    let text = try await source.decisions()
    let bytes: [UInt8] =
      switch variant {
      case "bom": [0xEF, 0xBB, 0xBF] + text.utf8
      case "crlf": Array(text.replacing("\n", with: " \r\n").utf8)
      case "utf16": [0xFF, 0xFE] + text.utf16.flatMap { [UInt8($0 & 255), UInt8($0 >> 8)] }
      case "shouting":
        Array(text.replacing(/"(status|people|inherited|likeness-names)"/) { "\" \($0.1.uppercased()) \"" }.utf8)
      default: Array(text.utf8)
      }
    try (target.sandbox.home / "in.json").write(bytes)
    for _ in 0..<2 { _ = try await target.library.importNames(from: target.sandbox.home / "in.json") }
    try await target.library.regroup()
    #expect(try await target.groups() == source.groups())
    #expect(try await target.decisions() == text)
  }

  @Test func importMergesAndIsAllOrNothing() async throws {
    let text = try await decided().decisions()
    let target = try await Family()
    try await target.library.correct(.move(faces: [target.face("a3")], to: .newPerson(name: "Ours")))
    let before = try await target.decisions()
    let path = target.sandbox.home / "in.json"
    for (broken, message) in [
      (text.replacing("not-a-face", with: "nonsense"), "unknown status"),
      (text.replacing("\"marks\" :", with: "marks"), "JSON: line "),
    ] {
      try path.write(broken.utf8)
      let error = await #expect(throws: Problem.self) { try await target.library.importNames(from: path) }
      #expect(error?.description.contains("in.json") == true && error?.description.contains(message) == true)
      #expect(try await target.decisions() == before)
    }
    try path.write(text.utf8)
    #expect(try await target.library.importNames(from: path).contains("what was decided here differs"))
    #expect(try await target.groups().isSuperset(of: ["Ours: a3", "Anna \"Ö\" <&>: a1 a4 a5 a6 d1 d2"]))
    try await target.library.correct(.undo)
    #expect(try await target.decisions() == before)
  }

  @Test func aRestoreHasTheFoldersAndTheAgreementAsTheyLastWere() throws {
    let sandbox = try Sandbox()
    let folders = try ["a", "b", "c"].map { try sandbox.add("things/coffee.jpg", as: "\($0)/x.jpg").parent }
    for (words, expected) in [
      (["scan", "\(folders[0])", "--yes"], 0..<1), (["folders", "add", "\(folders[1])", "\(folders[2])"], 0..<3),
      (["folders", "remove", "\(folders[0])"], 1..<3),
    ] {
      #expect(try sandbox.start(words).wait().status == 0)
      try (sandbox.data / "names.sqlite").write(repeatElement(0x55, count: 9000))
      let restored = try sandbox.likeness("folders", "--yes")
      #expect(folders.filter { restored.output.contains("\($0)") } == Array(folders[expected]), "\(restored.errors)")
      #expect(try sandbox.likeness("scan").status == 0)
    }
  }

  @Test func aStoreThatIsEmptiedUnderARunningLibraryDoesNotReplaceItsBackup() async throws {
    let family = try await decided()
    let person = try await family.person("b2")
    try (family.sandbox.data / "names.sqlite").write([])
    await #expect(throws: DamagedNames.self) { try await family.library.correct(.name(person: person, "Ben")) }
    #expect(try await family.library.read(NamesRequest()).count == 1)
    #expect(try family.sandbox.likeness("people", "--yes").output.contains("Anna"))
  }

  @Test(arguments: ["garbage", ""]) func aDamagedStoreOffersItsBackup(damage: String) async throws {
    let family = try await decided()
    let before = try await family.groups()
    await family.library.close()
    try (family.sandbox.data / "names.sqlite").write(String(repeating: damage, count: 999).utf8)
    let refused = try family.sandbox.likeness("people")
    #expect(refused.status == 1 && refused.errors.contains("backup from"))
    #expect(try family.sandbox.likeness("people", "--yes").output.contains("Anna"))
    try await family.wipeAndScan()
    #expect(try await family.groups() == before)
  }
}
