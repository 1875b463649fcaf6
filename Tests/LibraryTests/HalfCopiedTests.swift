import Basics
import Library
import Model
import Platform
import TestSupport
import Testing

struct HalfCopiedTests {
  let sandbox: Sandbox
  let path: BytePath
  let whole: [UInt8]

  init() throws {
    sandbox = try Sandbox()
    path = sandbox.photos / "a.jpg"
    whole = try (Checkout.samples / "portraits/obama-standing.jpg").contents()
  }

  func namedOnAPart(isPadded: Bool = false) async throws -> PhotoLibrary {
    try path.write(whole.prefix(100_000) + repeatElement(0, count: isPadded ? whole.count - 100_000 : 0))
    let library = try await sandbox.scannedLibrary()
    try await library.correct(.name(person: library.personID(in: "a.jpg"), "Anna"))
    return library
  }

  @Test(arguments: [false, true]) func aNameFollowsItsFaceAsTheFileIsCompleted(isPadded: Bool) async throws {
    let library = try await namedOnAPart(isPadded: isPadded)
    for count in [200_000, 0, whole.count] {
      try path.write(whole.prefix(count))
      try await library.scan()
      #expect(try await library.allPeople().map(\.name) == (count == 0 ? [] : ["Anna"]))
    }
    try await library.correct(.undo)
    #expect(try await library.allPeople().map(\.name) == [nil])
    try await library.correct(.redo)
    try await library.wipe(everything: false)
    #expect(try await sandbox.scannedLibrary().face(in: "a.jpg").name == "Anna")
  }

  @Test func anotherPictureAtThatPathGetsNoName() async throws {
    let library = try await namedOnAPart()
    let face = try await library.face(in: "a.jpg")
    let size = face.item.size
    // Someone else, of the same size, with their face in the same place.
    let place = "x=\(Int(face.box.midX * Double(size.width)))-w/2:y=\(Int(face.box.midY * Double(size.height)))-h/3"
    let graph =
      "[0]scale=\(size.width):\(size.height)[t];[1]scale=\(Int(face.box.width * Double(size.width) * 2.8)):-2[p];[t][p]overlay=\(place)"
    try sandbox.film("a.jpg", seconds: 1, graph, options: "-q:v 1 -frames:v 1")
    try await library.scan()
    let other = try await library.face(in: "a.jpg")
    #expect(try FileStatus(path).size > 100_000 && other.box.overlap(face.box) > 0.3)
    #expect(other.name == nil)
  }

  @Test func aVideosMarksAndNamesFollowToo() async throws {
    let graph = "\(Sandbox.table),noise=alls=9:allf=t[t];[1]scale=160:-2[p];[t][p]overlay=x=80:y=20"
    let video = try sandbox.film("v.mkv", seconds: 8, graph)
    let bytes = try video.contents()
    try video.write(bytes.prefix(bytes.count / 2))
    let library = try await sandbox.scannedLibrary()
    try await library.correct(.name(person: library.personID(in: "v.mkv"), "Grace"))
    try await library.correct(.mark(item: library.find("")[0].id, dismiss: nil, keep: 1..<2))
    try video.write(bytes)
    #expect(try await library.scan() == 1)
    let details = try await library.read(VideoRequest(item: library.find("")[0].id))
    #expect(details.highlights.filter(\.isKept).map(\.span) == [1..<2] && details.duration > 7)
    #expect(details.faces.map(\.name) == ["Grace"])
  }
}
