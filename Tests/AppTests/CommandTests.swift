import Basics
import Foundation
import Platform
import TestSupport
import Testing

// These types are the promise to scripts: a field may be added to them, and never changed or removed.
struct ScanJSON: Decodable, Equatable {
  struct Failure: Decodable, Equatable { let path, reason: String }
  let photos, videos, analyzed, faces, people, offline: Int
  let failed: [Failure]
}

struct PersonJSON: Decodable, Equatable {
  let id: String
  let name: Nullable<String>
  let faces, photos, videos: Int
  let hidden: Bool
}

struct FaceJSON: Decodable, Equatable {
  let id, person, path: String
  let box: [Double]
  let time: Nullable<Double>
}

struct MatchJSON: Decodable {
  let path: String
  let box: [Double]
  let person, name: Nullable<String>
  let similarity: Double
}

struct DoneJSON: Decodable { let done: String }

/// A field that may be null, but must be there.
struct Nullable<Value: Decodable & Equatable>: Decodable, Equatable {
  let value: Value?

  init(from decoder: any Decoder) throws { value = try Value?(from: decoder) }
}

struct CommandTests {
  @Test func scanNameIdentifyAndWipe() throws {
    let sandbox = try Sandbox(samples: Sandbox.threePeople)
    try (sandbox.photos / "notes.jpg").write("not a picture".utf8)
    let first: ScanJSON = try sandbox.likeness("scan", sandbox.photos, "--yes", "--json").json()
    #expect(
      [first.photos, first.videos, first.analyzed, first.faces, first.people, first.offline]
        == Array([4, 0, 4, 4, 3, 0]))
    #expect(first.failed.map(\.path) == ["\(sandbox.photos)/notes.jpg"])
    let second: ScanJSON = try sandbox.likeness("--json", "scan").json()
    #expect(second.analyzed == 0 && second.failed == first.failed)

    let people: [PersonJSON] = try sandbox.likeness("people", "--json").json()
    #expect(people.map(\.photos) == [2, 1, 1])
    let named: PersonJSON = try sandbox.likeness("name", people[0].id, "Robert'); DROP TABLE person;--", "--json")
      .json()
    #expect(named.id == people[0].id && named.name.value == "Robert'); DROP TABLE person;--")
    let faces: [FaceJSON] = try sandbox.likeness("faces", "robert'); drop table person;--", "--json").json()
    #expect(faces.map { BytePath($0.path).name.description } == ["obama-office.jpg", "obama-speech.jpg"])
    #expect(faces.hasOnly { $0.person == named.id && $0.time.value == nil && $0.box.hasOnly((0...1).contains) })

    let others = ["obama-standing", "collins"].map { Checkout.samples / "portraits/\($0).jpg" }
    let matches: [MatchJSON] = try sandbox.likeness("identify", others[0], others[1], "--json").json()
    #expect(matches.map(\.person.value) == [named.id, nil])
    #expect(matches[0].similarity > 0.5 && matches[1].similarity < 0.4)
    #expect(try sandbox.likeness("faces", "--json").json(as: [FaceJSON].self).count == 4)

    #expect(try sandbox.likeness("wipe").status == 1)
    _ = try sandbox.likeness("wipe", "--yes", "--json").json(as: DoneJSON.self)
    #expect(try sandbox.likeness("people", "--json").output == "[]\n")
    #expect(try sandbox.likeness("scan").errors.contains("--yes"))
  }

  @Test(arguments: [
    (["scan", "--jsno"], 2, "did you mean “--json”"), (["scna"], 2, "did you mean “scan”"),
    (["name", "x"], 2, "PERSON NAME"),
    (["people", "--everything"], 2, "does not go with"), (["people", "--data-dir"], 2, "needs a value"),
    (["scan"], 2, "no folder"),
    (["--colors", "many"], 2, "truecolor"), (["scan", "/no/such", "--yes"], 1, "/no/such: No such file"),
    (["faces", "Nobody"], 1, "no person"), ([], 2, "needs a terminal"),
  ])
  func mistakesGetAMessageAndAnExitCode(words: [String], status: Int32, message: String) throws {
    let sandbox = try Sandbox()
    let result = try sandbox.start(words).wait()
    #expect(result.status == status && result.output.isEmpty)
    #expect(result.errors.contains(message))
  }

  @Test(arguments: ["LIKENESS_MODELS", "LIKENESS_OPENVINO"]) func analysisThatCannotRunSaysWhy(variable: String) throws
  {
    let sandbox = try Sandbox(samples: ["portraits/hopper.jpg"])
    #expect(try sandbox.likeness("doctor", "--json").json(as: DoneJSON.self).done == "checked")
    let working = sandbox.variables.updateValue("\(sandbox.home)/nowhere", forKey: variable)
    let result = try sandbox.likeness("scan", sandbox.photos, "--yes")
    #expect(result.status == 3 && result.errors.contains("nowhere"))
    #expect(try sandbox.likeness("doctor").status == 3)
    sandbox.variables[variable] = working
    #expect(try sandbox.likeness("scan", "--json").json(as: ScanJSON.self).faces == 1)
  }

  @Test func helpAndVersionNeedNoLibrary() throws {
    let sandbox = try Sandbox()
    #expect(try sandbox.likeness("--version").output.contains(/^likeness \d+\.\d+\.\d+\n$/))
    #expect(try sandbox.likeness("wipe", "--help").output.contains("--everything"))
    #expect(try sandbox.likeness("people").status == 0)
    #expect(!FileSystem.exists(sandbox.data))
  }
}
