import Basics
import Browser
import Library
import Model
import Platform
import Screen
import TestSupport
import Testing

struct AddFaceTests {
  @Test func theCommand() async throws {
    struct Entry: Decodable, Equatable {
      let box: [Double]
      let added: String
    }
    let sandbox = try await Sandbox.family()
    try sandbox.film("v.mp4", seconds: 1, "testsrc2=s=64x48")
    try sandbox.likeness("scan")
    let photo = sandbox.photos / "a1.jpg"
    #expect(try sandbox.likeness("add-face", photo, "--to", "Oma", "--box", "0.5, 0.5, 0.25, 0.75").status == 0)
    #expect(try sandbox.likeness("add-face", sandbox.photos / "../photos/b1.jpg", "--to", "oma").status == 0)
    let expected = [Entry(box: [0.5, 0.5, 0.25, 0.5], added: "drawn"), Entry(box: [0, 0, 1, 1], added: "present")]
    #expect(try sandbox.likeness("faces", "Oma", "--json").json(as: [Entry].self) == expected)

    try (sandbox.home / "outside.jpg").write(photo.contents())
    let mistakes =
      [
        ([photo, "--box", "120,80,40,40"], "from 0 to 1"), ([photo, "--box", "0.1,0.1,0.1"], "four fractions"),
        ([photo, "--box", "1,1,0.1,0.1"], "covers nothing"), ([sandbox.photos / "v.mp4"], "v.mp4 is a video"),
        ([sandbox.home / "outside.jpg"], "outside.jpg is not one of"), ([sandbox.home / "gone.jpg"], "gone.jpg"),
      ] as [([any CustomStringConvertible], String)]
    for (words, cause) in mistakes {
      let result = try sandbox.start(["add-face", "--to", "Opa"] + words.map(\.description)).wait()
      #expect(result.status != 0 && result.errors.contains(cause), "\(result.errors)")
    }
    #expect(try !sandbox.likeness("people").output.contains("Opa"))
  }

  @Test func byKeysAndByMouse() async throws {
    let sandbox = try await Sandbox.family()
    let browser = try await KeyScript(sandbox)
    func added() async throws -> [Face] { try await browser.library.allFaces(of: nil).filter { $0.addition != nil } }
    func name(_ text: String) async throws {
      try await browser.type(text)
      try await browser.press("enter")
    }
    try await browser.press("2 enter N right right right down down down enter esc + - enter")
    try await name("Oma")
    let keyed = try #require(try await added().first)
    #expect(keyed.name == "Oma" && keyed.box.overlap(Box(x: 0.55, y: 0.6, width: 0.12, height: 0.2)) > 0.5)
    #expect(browser.screen.contains("Added a face to Oma") && browser.screen.contains("z zoom"))

    try await browser.press("right N")
    let picture = try #require(browser.state.view().placements.first).rect
    let middle = Position(x: picture.x + picture.width / 2, y: picture.y + picture.height / 2)
    try await browser.send(.input(.mouse(Mouse(.click, at: Position(x: picture.maxX - 1, y: picture.maxY - 1)))))
    try await browser.send(.input(.mouse(Mouse(.drag, at: middle))))
    try await browser.press("enter")
    try await name("oma")
    let dragged = try #require(try await added().last)
    #expect(dragged.person == keyed.person && dragged.box.overlap(Box(x: 0.5, y: 0.5, width: 0.5, height: 0.5)) > 0.9)

    try await browser.press("right : p r e s e n t enter")
    try await name("Oma")
    #expect(browser.screen.contains("also Oma"))
    #expect(try await added().map(\.addition) == [.drawn, .drawn, .present])
    try await browser.press("tab x")
    #expect(try await added().count == 2)
  }
}
