import Basics
import Model
import Platform

/// What commands read, and the pictures and sound that screens play. None of these takes a lock.
extension PhotoLibrary {
  package func summary() async throws -> Summary { try await catalog.read { try $0.items.summary() } }

  package func folders() async throws -> [Folder] {
    let paths = try await decisions.read { try $0.folders() }
    return try await catalog.read { try paths.map($0.directories.folder) }
  }

  /// Returns the folders that are offline, without their subfolders.
  package func offlineFolders() async throws -> [BytePath] {
    let offline = Set(try await catalog.read { try $0.directories.offline().map(\.path) })
    return offline.filter { !offline.contains($0.parent) }.sorted()
  }

  package func hasFolders() async throws -> Bool { try await !decisions.read { try $0.folders() }.isEmpty }

  // MARK: People

  package func allPeople() async throws -> [Person] { try await catalog.read { try $0.people.all() } }

  /// Returns whether anyone has a name, even if their faces are wiped.
  package func hasNames() async throws -> Bool {
    try await stores.decisions.read { try $0.allPeople().contains { $0.name != nil } }
  }

  /// Returns a person even if they have no faces, as after a wipe.
  package func personEvenWithoutFaces(_ id: PersonID) async throws -> Person {
    if let person = try await read(PersonRequest(person: id)) { return person }
    let record = try await decisions.read { try $0.person($0.survivor(of: id)) }
    var faceless = Person(
      id: record?.id ?? id, name: record?.name, faces: 0, photos: 0, isHidden: record?.isHidden ?? false,
      isFavourite: record?.isFavourite ?? false, cover: FaceID(""))
    faceless.born = record?.born
    return faceless
  }

  /// Returns the people with this name, whatever its letter case and accents.
  package func peopleIDs(named name: String) async throws -> [PersonID] {
    try await decisions.read { try $0.people(named: name).map(\.id) }
  }

  /// Returns the ID of the person that an ID or a name stands for.
  package func resolve(_ text: String) async throws -> PersonID {
    if let person = try await read(PersonRequest(person: PersonID(text))) { return person.id }
    return try await decisions.read { records in
      if try records.person(PersonID(text)) != nil { return try records.survivor(of: PersonID(text)) }
      let ids = try records.people(named: text).map(\.id)
      guard let id = ids.first else { throw Problem("there is no person with the name or ID “\(text)”") }
      guard ids.count == 1 else {
        let list = ids.map(\.rawValue).joined(separator: ", ")
        throw Problem("\(ids.count) people are called “\(text)”; use one of the IDs \(list)")
      }
      return id
    }
  }

  /// Returns the unnamed groups that may be this person, the likeliest first.
  package func suggestions(for person: PersonID, limit: Int) async throws -> [Suggestion] {
    try await sheetMaker.suggestions(for: person, limit: limit)
  }

  /// Returns the suggestions that Review would show, the most useful first.
  package func questions() async throws -> [Suggestion] { try await sheetMaker.questions() }

  // MARK: Faces

  /// Returns the faces of one person, or of everyone. A face in identical copies of a file is listed for each path.
  package func allFaces(of person: PersonID?) async throws -> [Face] {
    try await catalog.read { try $0.faces.inEveryFile(of: person) }
  }

  package func suppressedFaces() async throws -> [Face] { try await catalog.read { try $0.faces.suppressed() } }

  /// Says whom the faces in these photos resemble, and stores nothing.
  package func identify(_ paths: [BytePath], report: @escaping @Sendable (ScanProgress) -> Void = { _ in }) async throws
    -> (matches: [Match], failed: [FailedFile])
  {
    try await identifier.identify(paths, report: report)
  }

  // MARK: Photos and videos

  /// Returns the item that the file at this path belongs to.
  package func item(at path: BytePath) async throws -> ItemID { try await listedFile(at: path).item }

  /// Returns a file's item, and the path under which the catalog lists the file.
  package func listedFile(at path: BytePath) async throws -> (item: ItemID, path: BytePath) {
    // A link may be listed under its own name.
    let spellings = try await WorkerPool.typedPaths.run {
      [FileSystem.resolve(path.parent) / path.name, FileSystem.resolve(path)]
    }
    if let file = try await catalog.read({ try spellings.compactMap($0.files.shownFile).first }) { return file }
    _ = try await WorkerPool.typedPaths.run { try FileStatus(path) }
    throw Problem("\(path) is not one of the library's photos; if it is new, scan its folder first")
  }

  /// Makes a picture for a screen. `finestLine` is the least thickness of a face's box, in pixels.
  package func picture(_ source: PictureSource, size: PixelSize, finestLine: Int = 1) async throws -> Bitmap {
    try await pictures.picture(source, size: size, finestLine: finestLine)
  }

  /// Returns the highlights of any video, in the library or not. Faces count only if their models are installed.
  package func video(at path: BytePath, usingFaces: Bool, report: @escaping @Sendable (ScanProgress) -> Void)
    async throws -> VideoDetails
  {
    try await videoResults.details(at: path, usingFaces: usingFaces) {
      report(ScanProgress(.watchingVideos, fraction: $0))
    }
  }

  /// Returns at once, and is not queued behind the actor, so that a pause can never overtake the play before it.
  package nonisolated func sound(_ order: SoundOrder, report: @escaping @Sendable (SoundReport) -> Void) {
    soundPlayer.follow(order, report: report)
  }
}
