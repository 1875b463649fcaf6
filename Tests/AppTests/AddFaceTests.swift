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
        ([photo, "--box", "120,80,40,40"], "from 0 to 1"), ([photo, "--box", "0.1,0.1,0.1"], "four shares"),
        ([photo, "--box", "1,1,0.1,0.1"], "covers nothing"), ([sandbox.photos / "v.mp4"], "v.mp4 is a video"),
        ([sandbox.home / "outside.jpg"], "outside.jpg is not one of"), ([sandbox.home / "gone.jpg"], "gone.jpg"),
      ] as [([any CustomStringConvertible], String)]
    for (words, cause) in mistakes {
      let result = try sandbox.start(["add-face", "--to", "Opa"] + words.map(\.description)).wait()
      #expect(result.status != 0 && result.errors.contains(cause), "\(result.errors)")
    }
    #expect(try !sandbox.likeness("people").output.contains("Opa"))
  }
}
