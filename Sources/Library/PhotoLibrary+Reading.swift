import Basics
import Database
import MediaAnalysis
import Model
import Platform

extension PhotoLibrary {
  package func summary() async throws -> Summary { try await stores.catalog.read { try ItemIndex($0).summary() } }

  package func folders() async throws -> [Folder] {
    let paths = try await stores.names.read { try DecisionRecords($0).folders() }
    return try await stores.catalog.read { try paths.map(ItemIndex($0).folder) }
  }

  package func offlineFolders() async throws -> [BytePath] {
    let offline: [BytePath] = try await stores.catalog.read {
      try $0.values("SELECT path FROM directory WHERE offline")
    }
    let all = Set(offline)
    return offline.filter { !all.contains($0.parent) }.sorted()
  }

  package func hasFolders() async throws -> Bool {
    try await !stores.names.read { try DecisionRecords($0).folders() }.isEmpty
  }

  package func storage() async throws -> StorageReport {
    let parts = try await WorkerPool.files.run { [directory = stores.directory, models = stores.configuration.models] in
      let size = FileSystem.size(ofDirectory:)
      return [
        StorageReport.Part(
          "Names", contents: "folders, names and corrections; kept by a wipe", path: directory.names,
          bytes: ((try? FileStatus(directory.names).size) ?? 0) + size(directory.backups)),
        .init(
          "Analysis", contents: "faces, vectors, groups and highlights", path: directory.analysis,
          bytes: size(directory.analysis)),
        .init(
          "Cache", contents: "the list of files, and thumbnails", path: directory.cache, bytes: size(directory.cache)),
        .init("Models", contents: "the same for everyone; nothing of yours", path: models, bytes: size(models)),
      ]
    }
    return StorageReport(parts: parts, folders: try await folders(), summary: try await summary())
  }

  package func allPeople() async throws -> [Person] { try await stores.catalog.read { try PeopleIndex($0).people() } }

  package func people(hidden: Bool, limit: Int) async throws -> PeopleList {
    try await stores.catalog.read { try PeopleIndex($0).page(hidden: hidden, limit: limit) }
  }

  package func namedPeople() async throws -> [Person] {
    try await stores.catalog.read {
      try PeopleIndex($0).people(where: "id IN (SELECT id FROM person WHERE name IS NOT NULL)")
    }
  }

  /// Follows merges. Nil for a person without faces.
  package func person(_ id: String) async throws -> Person? {
    try await stores.catalog.read { try PeopleIndex($0).person(id) }
  }

  /// After a wipe a person has a name, but no faces.
  package func personEvenWithoutFaces(_ id: String) async throws -> Person {
    if let person = try await person(id) { return person }
    let record = try await stores.names.read { try DecisionRecords($0).person(DecisionRecords($0).survivor(of: id)) }
    return Person(
      id: record?.id ?? id, name: record?.name, faces: 0, photos: 0, isHidden: record?.isHidden ?? false,
      isFavourite: record?.isFavourite ?? false, cover: "")
  }

  /// The ID of the person that an ID or a name stands for.
  package func resolve(_ text: String) async throws -> String {
    if let person = try await person(text) { return person.id }
    return try await stores.names.read { connection in
      let records = DecisionRecords(connection)
      if try records.person(text) != nil { return try records.survivor(of: text) }
      let ids = try records.people(named: text).map(\.id)
      guard let id = ids.first else { throw Problem("there is no person with the name or ID “\(text)”") }
      guard ids.count == 1 else {
        throw Problem("\(ids.count) people are called “\(text)”; use one of the IDs \(ids.joined(separator: ", "))")
      }
      return id
    }
  }

  /// A face in identical copies of a file is listed for each path.
  package func allFaces(of person: String?) async throws -> [Face] {
    try await stores.catalog.read {
      try FaceIndex($0).shown(
        where: person.map { "face.person = \($0)" } ?? "face.person IS NOT NULL", files: ItemIndex.everyFile,
        order: "directory.path, file.name, face.start, face.x")
    }
  }

  package func suppressedFaces() async throws -> [Face] {
    try await stores.catalog.read {
      try FaceIndex($0).shown(
        where: "status IN ('not-a-face', 'forgotten') AND status = 'not-a-face'", order: "face.anchor DESC")
    }
  }

  package func faces(_ list: FaceList, range: Range<Int>) async throws -> Window<Face> {
    let ids: [String]
    switch list {
    case .newestFirst(let person):
      return try await stores.catalog.read { try FaceIndex($0).window(of: person, range: range) }
    case .leastCertainFirst(let person): ids = try await Reviewer(stores: stores).leastCertainFirst(person)
    case .suppressed: ids = try await suppressedFaces().map(\.id)
    }
    let wanted = Array(ids[range.clamped(to: ids.indices)])
    return Window(
      total: ids.count, start: range.lowerBound,
      elements: try await stores.catalog.read { try FaceIndex($0).shown(wanted) })
  }

  package func profile(of person: String) async throws -> Profile {
    try await stores.catalog.read { try PeopleIndex($0).profile(of: person) }
  }

  /// Each copy of each file that matches. Throws a `QueryError` for a malformed query.
  package func find(_ text: String) async throws -> [Item] {
    var people = try await namedPeople()
    for word in text.split(whereSeparator: { !$0.isLetter && !$0.isNumber }) {
      guard var person = try await person(String(word)), person.name == nil else { continue }
      person.name = String(word)
      people.append(person)
    }
    var listing = Listing()
    listing.query = try Query.parse(text, people: people)
    return try await stores.catalog.read { [listing] in
      try ListingIndex(connection: $0, listing: listing).items(joining: ItemIndex.everyFile)
    }
  }

  package func faces(in item: Int) async throws -> [Face] {
    try await stores.catalog.read { try FaceIndex($0).shown(in: item) }
  }

  package func sections(of listing: Listing) async throws -> [Listing.Section] {
    try await stores.catalog.read { try ListingIndex(connection: $0, listing: listing).sections() }
  }

  package func items(of listing: Listing, _ stretch: Listing.Stretch) async throws -> [Item] {
    try await stores.catalog.read { try ListingIndex(connection: $0, listing: listing).items(stretch) }
  }

  package func picture(_ source: PictureSource, size: PixelSize) async throws -> Bitmap {
    try await pictures.picture(source, size: size)
  }

  /// Stores nothing.
  package func identify(_ paths: [BytePath], report: @escaping @Sendable (ScanProgress) -> Void = { _ in }) async throws
    -> (matches: [Match], failed: [FailedFile])
  {
    try await readiness.ensure(report: report)
    let paths = try await WorkerPool.files.run { paths.map(FileSystem.resolve) }
    let results = try await stores.faces.identifyFaces(inPhotos: paths.map { MediaFile(id: "\($0)", path: $0.bytes) })
    var (matches, failed): ([Match], [FailedFile]) = ([], [])
    for (path, result) in zip(paths, results) {
      if case .failure(let failure) = result { failed.append(FailedFile(path: path, reason: failure.cause)) }
      for face in (try? result.get()) ?? [] {
        let person = face.entityID == nil ? nil : try await person(face.entityID?.rawValue ?? "")
        matches.append(Match(path: path, box: face.box, person: person, similarity: Double(face.similarity ?? 0)))
      }
    }
    return (matches, failed)
  }
}
