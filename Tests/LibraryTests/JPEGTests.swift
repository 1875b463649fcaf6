import Basics
import Library
import Media
import Platform
import TestSupport
import Testing

struct JPEGTests {
  @Test func allEightOrientationsGiveTheSameBoxAndPerson() async throws {
    let sandbox = try Sandbox()
    // How each must be stored to come out upright, in jpegtran's words.
    let turns = [
      "", "-flip horizontal", "-rotate 180", "-flip vertical", "-transpose", "-rotate 270", "-transverse", "-rotate 90",
    ]
    for (number, turn) in zip(1..., turns) {
      let path = sandbox.photos / "\(number).jpg"
      try Program.tool("jpegtran -perfect", turn, "-outfile", path, Checkout.samples / "portraits/collins.jpg")
      try Program.tool("exiftool -overwrite_original -n -Orientation=\(number)", path)
    }
    let faces = try await sandbox.scannedLibrary().allFaces(of: nil)
    #expect(faces.count == 8 && Set(faces.map(\.person)).count == 1)
    #expect(faces.hasOnly { $0.box.overlap(faces[0].box) > 0.93 })
  }

  @Test func whatDecodesIsShownAndTheRestIsListed() async throws {
    let sandbox = try Sandbox()
    let source = Checkout.samples / "portraits/collins.jpg"
    let whole = try source.contents()
    try Program.tool("jpegtran -progressive -outfile", sandbox.photos / "progressive.jpg", source)
    try Program.tool("jpegtran -grayscale -outfile", sandbox.photos / "grey.jpg", source)
    try (sandbox.photos / "cmyk.jpg").write((Checkout.root / "Tests/Fixtures/cmyk.jpg").contents())
    try (sandbox.photos / "tail.jpg").write(whole.dropLast(40))
    try (sandbox.photos / "half.jpg").write(whole.prefix(whole.count / 2))
    try (sandbox.photos / "stump.jpg").write(whole.prefix(30))
    try (sandbox.photos / "empty.jpg").write([])
    try (sandbox.photos / "text.jpg").write("hello".utf8)

    let library = try await sandbox.scannedLibrary()
    let faces = try await library.allFaces(of: nil)
    #expect(
      faces.map(\.item.path.name.description) == ["cmyk.jpg", "grey.jpg", "half.jpg", "progressive.jpg", "tail.jpg"])
    #expect(Set(faces.map(\.person)).count == 1)
    let failed = try await library.summary().failed
    #expect(failed.map(\.path.name.description) == ["empty.jpg", "stump.jpg", "text.jpg"])
    #expect(
      failed[0].reason.contains("empty") && failed[1].reason.contains("JPEG") && failed[2].reason.contains("not a"))

    // With the same size and time it is not read again, which its old reason shows.
    try Program.tool("cp -p", sandbox.photos / "text.jpg", sandbox.home / "time")
    try (sandbox.photos / "text.jpg").write(whole.prefix(5))
    try Program.tool("touch -r", sandbox.home / "time", sandbox.photos / "text.jpg")
    try sandbox.add("portraits/hopper.jpg", as: "empty.jpg")
    #expect(try await library.scan() == 1)
    #expect(try await library.summary().failed == Array(failed[1...]))
  }
}
