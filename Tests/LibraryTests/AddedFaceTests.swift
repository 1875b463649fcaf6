import Basics
import Library
import Model
import Platform
import TestSupport
import Testing

struct AddedFaceTests {
  private static let box = Box(x: 0.6, y: 0.5, width: 0.25, height: 0.375)

  private func add(to person: Correction.Destination, in file: String, box: Box? = nil, _ family: Family) async throws {
    let item = try await family.library.item(at: family.sandbox.photos / "\(file).jpg")
    try await family.library.correct(.addFace(item: item, box: box, to: person))
  }

  private func added(_ library: PhotoLibrary) async throws -> [Face] {
    try await library.allFaces(of: nil).filter { $0.addition != nil }
  }

  @Test func theyOutliveAWipeAMoveAndAnExportAndCanBeUndone() async throws {
    let family = try await Family()
    let anna = try await family.person("a1")
    try await family.library.correct(.name(person: anna, "Anna"))
    let before = try await family.groups()
    try await add(to: .person(anna), in: "b4", box: Self.box, family)
    try await add(to: .person(anna), in: "b5", family)
    try await add(to: .newPerson(name: "Oma"), in: "b5", family)
    func check() async throws {
      let groups = try await family.groups()
      #expect(groups.isSuperset(of: ["Anna: a1 a2 a3 a4 a5 a6 b4 b5", "Oma: b5", "b1 b2 b3 b4 b5"]))
      #expect(try await added(family.library).map(\.box) == [Self.box, .whole, .whole])
      #expect(try await family.library.find("Anna Oma").count == 1)
    }
    try await check()
    for _ in 1...3 { try await family.library.correct(.undo) }
    #expect(try await family.groups() == before)
    for _ in 1...3 { try await family.library.correct(.redo) }
    try await family.wipeAndScan()
    try await check()

    let exported = try await family.decisions()
    try await family.library.wipe(everything: true)
    for _ in 1...2 { _ = try await family.library.importNames(from: family.sandbox.home / "names.json") }
    try await family.scan()
    try await check()
    #expect(try await family.decisions() == exported)

    try FileSystem.makeDirectory(family.sandbox.photos / "moved")
    try Program.tool(
      "mv", family.sandbox.photos / "b4.jpg", family.sandbox.photos / "b5.jpg", family.sandbox.photos / "moved")
    try await family.scan()
    try await check()
  }

  @Test func whatIsThereAlreadyIsNotAddedTwice() async throws {
    let family = try await Family()
    let first = try await family.person("a1")
    try await add(to: .person(first), in: "a2", family)
    #expect(try await family.library.face(in: "a2.jpg").isConfirmed)
    try await add(to: .person(first), in: "b1", box: family.library.face(in: "b1.jpg").box, family)
    #expect(try await family.person("b1") == first)
    #expect(try await added(family.library) == [])

    try await add(to: .person(first), in: "b2", family)
    try await add(to: .person(first), in: "b2", box: Self.box, family)
    try await add(to: .person(first), in: "b2", box: Box(x: 0.62, y: 0.5, width: 0.25, height: 0.4), family)
    #expect(try await added(family.library).map(\.box.x) == [0.62])
  }

  @Test func rejectingTakesThemAwayAndForgettingLeavesNothing() async throws {
    let family = try await Family()
    let people = try await [family.person("a1"), family.person("d1")]
    for person in people { try await add(to: .person(person), in: "b1", family) }
    try await family.library.correct(.merge(people))
    try await add(to: .person(people[0]), in: "b2", box: Self.box, family)
    let faces = try await added(family.library).map(\.id)
    #expect(faces.count == 2)
    try await family.library.correct(.reject(faces: faces))
    #expect(try await !family.decisions().contains("added"))

    try await add(to: .newPerson(name: "Oma"), in: "b1", family)
    _ = try await family.decisions()
    try await family.library.correct(.forget(person: family.library.resolve("Oma")))
    _ = try await family.library.importNames(from: family.sandbox.home / "names.json")
    #expect(try await added(family.library) == [])
    #expect(try family.sandbox.dataFiles(containing: "Oma".utf8) == [])
  }

  @Test func inAPhotoWithoutFacesItFollowsATurnAndOutlivesTheCatalog() async throws {
    let sandbox = try Sandbox()
    let path = sandbox.photos / "half.jpg"
    try Program.tool(
      "ffmpeg -v error -f lavfi -i color=black:s=400x200,drawbox=200:0:200:200:white:fill -frames:v 1", path)
    var library = try await sandbox.scannedLibrary()
    let box = Box(x: 0.75, y: 0.25, width: 0.125, height: 0.25)
    try await library.correct(.addFace(item: library.item(at: path), box: box, to: .newPerson(name: "Oma")))
    try Program.tool("exiftool -overwrite_original -n -Orientation=6", path)
    try await library.scan()
    await library.close()
    try Program.tool("rm -r", sandbox.data / "cache")
    library = try await sandbox.scannedLibrary()
    let face = try await library.face(in: "half.jpg")
    #expect(face.name == "Oma" && face.box == Box(x: 0.5, y: 0.75, width: 0.25, height: 0.125))
    #expect(try await library.picture(.face(face.id), size: PixelSize(side: 20)).meanValue > 240)
  }

  @Test func aDrawnFaceGetsAVectorThatFindsMoreOfThePersonAndGoesWithIt() async throws {
    let sandbox = try Sandbox(samples: [
      "portraits/obama-office.jpg", "portraits/obama-speech.jpg", "things/coffee.jpg",
    ])
    var library = try await sandbox.scannedLibrary()
    let missed = try await library.face(in: "obama-speech.jpg")
    await library.close()
    // The search is made to have missed this face.
    let analyzer = try sandbox.analyzer()
    try await analyzer.eraseFaces([.init(missed.id.rawValue)])
    try FileSystem.remove(sandbox.data / "cache/catalog.sqlite")
    library = try await sandbox.scannedLibrary()
    func name() async throws -> String? { try await library.face(in: "obama-office.jpg").name }
    let roughBox = Box(
      midX: missed.box.midX + 0.02, midY: missed.box.midY, width: missed.box.width * 1.3, height: missed.box.height)
    let speech = try await library.item(at: missed.item.path)
    try await library.correct(.addFace(item: speech, box: roughBox, to: .newPerson(name: "Barack")))
    #expect(try await name() == "Barack")
    #expect(try await added(library).count == 1)
    try await library.correct(.undo)
    #expect(try await name() == nil)
    #expect(try await analyzer.drawnFaceIDs() == [])
    try await library.correct(.redo)
    let cup = try await library.item(at: sandbox.photos / "coffee.jpg")
    try await library.correct(.addFace(item: cup, box: Self.box, to: .person(library.resolve("Barack"))))
    #expect(try await name() == "Barack")
    #expect(try await analyzer.drawnFaceIDs().count == 2)
    try await library.apply(.forget(person: library.resolve("Barack")))
    #expect(try await analyzer.allFaces.all() == [])
  }
}
