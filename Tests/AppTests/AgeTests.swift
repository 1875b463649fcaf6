import Basics
import Browser
import Library
import Model
import Platform
import TestSupport
import Testing

struct AgeTests {
  /// Anna was born on 21 June 2012 and Ben in March 2015. Mary has no birth date.
  private func siblings() async throws -> Sandbox {
    let sandbox = try Sandbox()
    var faces = SyntheticFaces(seed: 2)
    let anna = faces.direction()
    let ben = faces.direction()
    let casts = [
      ("a-20121101", [anna]), ("a-20150620", [anna]), ("a-20150621", [anna]), ("ab-20160620", [anna, ben]),
      ("a-20160621", [anna]), ("b-20180301", [ben]), ("m-20150701", [faces.direction()]),
    ]
    try await sandbox.plant(casts.map { name, cast in SyntheticPhoto(name + ".jpg", cast.map { faces.near($0) }) })
    let library = try await sandbox.scannedLibrary()
    for (file, name) in [("a-20121101", "Anna Berg"), ("b-20180301", "Ben Berg"), ("m-20150701", "Mary")] {
      try await library.correct(.name(person: library.personID(in: file + ".jpg"), name))
    }
    await library.close()
    #expect(try sandbox.likeness("find", "age:3").errors.contains("nobody has a birth date yet"))
    #expect(try sandbox.likeness("born", "Anna Berg", "21", "June", "2012").status == 0)
    #expect(try sandbox.likeness("born", "ben berg", "2015-03").status == 0)
    return sandbox
  }

  @Test func anAgeBelongsToTheNameBesideIt() async throws {
    let sandbox = try await siblings()
    let expected = [
      "Anna age:3": "a-20150621 ab-20160620", "AGE:3 anna": "a-20150621 ab-20160620",
      "Anna Berg age:3": "a-20150621 ab-20160620", "Anna age:..2": "a-20121101 a-20150620",
      "Anna age:4..": "a-20160621", "Anna age:2..3 not Ben": "a-20150620 a-20150621",
      "Anna not Ben age:3": "a-20150621", "only Anna age:3": "a-20150621", "Anna not age:1..3": "a-20121101 a-20160621",
      "Anna age:0 or age:4": "a-20121101 a-20160621", "Anna age:0 or Ben age:3": "a-20121101 b-20180301",
      "Anna age:3 Ben age:1": "ab-20160620", "(Anna or Ben) age:3": "a-20150621 ab-20160620 b-20180301",
      "age:1": "ab-20160620", "Anna age:1": "",
    ]
    for (query, files) in expected {
      let found: [FileJSON] = try sandbox.likeness("find", query, "--json").json()
      #expect(
        found.map { BytePath($0.path).name.withoutExtension.description }.joined(separator: " ") == files, "\(query)")
    }
    for (query, cause) in [
      ("Mary age:3", "Mary has no birth date"), ("(Anna or Mary) age:3", "Mary has no birth date"),
      ("Anna age:", "write an age"), ("Anna age:-1", "write an age"), ("Anna age:5..3", "ends before"),
    ] {
      let result = try sandbox.likeness("find", query)
      #expect(result.status == 2 && result.errors.contains(cause), "\(query): \(result.errors)")
    }
  }

  @Test func theCommandSetsAndClearsADate() async throws {
    struct Entry: Decodable { let born: Nullable<String> }
    let sandbox = try await siblings()
    func dates() throws -> [String?] {
      try sandbox.likeness("people", "--json").json(as: [Entry].self).map(\.born.value)
    }
    #expect(try dates() == ["2012-06-21", "2015-03", nil])
    #expect(try sandbox.likeness("born", "Mary", "3/4/1980").status == 2)
    #expect(try sandbox.likeness("born", "Ben Berg", "none").status == 0)
    #expect(try dates() == ["2012-06-21", nil, nil])
  }

  @Test(arguments: snapshotSizes) func growingUpInTheBrowser(width: Int, height: Int) async throws {
    let sandbox = try await siblings()
    let browser = try await KeyScript(sandbox, width: width, height: height)
    try await browser.press("enter d ctrl-u")
    try await browser.type("1/2/2012")
    try await browser.press("enter")
    #expect(browser.screen.contains("either way round"))
    try await browser.press("ctrl-u")
    try await browser.type("1.2.2012")
    try await browser.press("enter")
    #expect(browser.screen.contains("born 2012-02-01") && browser.screen.contains("age 4"))
    try await browser.press("u z")
    try browser.expectSnapshot("growing-up")
    try await browser.press("f")
    #expect(try await browser.library.find("is:favourite").count == 3)
    try await browser.press("u")
    try await browser.press("enter")
    #expect(browser.screen.contains("1 of 3 · 2012-11-01 · Anna Berg, 4 months"))
    try await browser.press("/")
    try await browser.type("anna age:..2")
    try await browser.press("enter")
    #expect(browser.screen.contains("1 of 2 for anna age:..2"))
  }
}
