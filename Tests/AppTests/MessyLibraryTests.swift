import Basics
import Library
import Media
import Model
import Platform
import TestSupport
import Testing

/// Makes a library of copies, edits, pairs, sidecars and marks in two folders, and sends every extra to the trash.
struct MessyLibraryTests {
  let sandbox: Sandbox
  var folders: [BytePath] { [sandbox.photos, sandbox.home / "backup"] }

  init() throws { sandbox = try Sandbox() }

  func makeMess(with random: inout SeededRandom) async throws {
    try sandbox.video("film.mov", "creation_time=2019-06-21T10:00:01Z")
    let film = try (sandbox.photos / "film.mov").contents()
    for number in 0..<5 {
      let picture = try await sandbox.photo("\(number).jpg", "DateTimeOriginal=2019:06:21 10:00:01").contents()
      let edit = try Photo.decode(sandbox.photos / "\(number).jpg", longSide: .max, cancellation: Cancellation()).jpeg(
        quality: 50)
      for copy in 0..<Int.random(in: 2...6, using: &random) {
        let stem = folders[Int.random(in: 0...4, using: &random) / 3] / "\(copy % 3)" / "\(number) (\(copy / 3))"
        let versions = [picture, picture, picture, picture + Array("a motion photo's video".utf8), edit]
        try (stem + ".jpg").write(versions.randomElement(using: &random) ?? picture)
        let films = [film, film + [0, 0, 0, 8] + Array("free".utf8)]
        if Int.random(in: 0..<4, using: &random) == 0 {
          try (stem + ".mov").write(films.randomElement(using: &random) ?? film)
        }
        let keywords = ["sea", "sand", "sun"].filter { _ in Int.random(in: 0..<4, using: &random) == 0 }
        if !keywords.isEmpty {
          try (stem + (Bool.random(using: &random) ? ".jpg.xmp" : ".xmp")).write(Self.sidecar(keywords).utf8)
        }
      }
    }
    // The edits have no date but their time on disk, which must follow from the seed too.
    var days = random
    for path in try folders.flatMap({ try $0.filesBelow() }) {
      try Program.tool("touch -d 2020-01-\(Int.random(in: 10...12, using: &days))T12:00", path)
    }
  }

  static func sidecar(_ keywords: [String]) -> String {
    """
    <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/">
    <dc:subject><rdf:Bag>\(keywords.map { "<rdf:li>\($0)</rdf:li>" }.joined())</rdf:Bag></dc:subject></rdf:Description></rdf:RDF>
    """
  }

  func decide(in library: PhotoLibrary, with random: inout SeededRandom) async throws {
    for path in try await library.find("is:photo").map(\.path).sorted() {
      let file = ItemSet.files([path])
      let choices: [Correction] = [
        .pick(file, .rate(3)), .pick(file, .set(.favourite)), .pick(file, .set(.discarded)),
        .album(.add(file, to: "Oma")),
        .addFace(item: try await library.item(at: path), box: nil, to: .newPerson(name: "Anna \(path.name)")),
      ]
      if let choice = choices[safe: Int.random(in: 0..<12, using: &random)] { try await library.apply(choice) }
    }
  }

  /// Each fact names its library folder and its picture's bytes, and no path.
  func facts(in library: PhotoLibrary) async throws -> Set<String> {
    var facts: Set<String> = []
    let inAlbum = Set(try await library.find("album:Oma").map(\.path))
    for (number, folder) in folders.enumerated() {
      for path in try folder.filesBelow() where path.fileExtension != "xmp" {
        facts.insert("\(number) \(sha256(try path.contents()))")
      }
      for file in try await library.findFiles("") where file.item.path.isWithin(folder) {
        let item = file.item
        let film = (try? (item.path.withoutExtension + ".mov").contents()).map { "with " + sha256($0) }
        let marks = [
          film, item.rating.map { "\($0) stars" }, item.pick == .favourite ? "favourite" : nil,
          item.pick == .discarded ? nil : "kept",
          inAlbum.contains(item.path) ? "in the album" : nil, item.taken?.description,
        ]
        let names = try await library.read(FacesInItemRequest(item: item.id)).compactMap(\.name)
        let picture = "\(number) \(sha256(try item.path.contents()))"
        facts.formUnion((marks.compactMap { $0 } + names + file.words.keywords.joined()).map { "\(picture) \($0)" })
      }
    }
    return facts
  }

  @Test(arguments: 1...8) func trashingEveryExtraLosesNoPictureByteWordOrDecision(seed: Int) async throws {
    var random = SeededRandom(seed: seed)
    try await makeMess(with: &random)
    try await sandbox.library().addFolders(folders)
    let library = try await sandbox.scannedLibrary()
    try await decide(in: library, with: &random)
    let before = try await facts(in: library)
    func expectSameFacts() async throws {
      let changed = try await facts(in: library).symmetricDifference(before).sorted()
      #expect(changed == [])
    }
    let files = try folders.flatMap { try $0.filesBelow() }

    let outcome = try sandbox.likeness("trash", "--extras", "--yes", "--json").json(as: TrashTests.Outcome.self)
    #expect(!outcome.files.isEmpty && outcome.failed.isEmpty)
    try await library.scan()
    try await expectSameFacts()
    #expect(try sandbox.likeness("duplicates", "--extras").output == "")

    try sandbox.likeness("undo")
    #expect(try folders.flatMap { try $0.filesBelow() } == files)
    try await expectSameFacts()
  }
}
