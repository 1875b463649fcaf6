import Basics
import Decisions
import Metadata
import Platform

/// The result of reading one file.
struct Reading: Sendable {
  let file: UnreadFile
  var result: Result<FileFinding, FileTrouble>

  /// The file's metadata, or nil unless the file is an item.
  var metadata: FileMetadata? {
    get { if case .success(.item(let metadata)) = result { metadata } else { nil } }
    set { result = .success(newValue.map(FileFinding.item) ?? .other) }
  }

  var trouble: FileTrouble? { if case .failure(let trouble) = result { trouble } else { nil } }
}

/// Reads new and changed files, and records in the catalog which item each is.
struct FileReader {
  private let stores: Stores
  private let readers: WorkerPool
  private let clock: MachineClock
  private let locator: Locator
  private let comparison: RestComparison
  let shelf = Shelf()

  init(stores: Stores, readers: WorkerPool, clock: MachineClock, locator: Locator) {
    self.stores = stores
    self.readers = readers
    self.clock = clock
    self.locator = locator
    comparison = RestComparison(stores: stores, readers: readers)
  }

  /// Returns whether some file had gone or changed since it was listed.
  func read(_ unread: [UnreadFile]) async throws -> Bool {
    let (library, ownsUnsigned, roots) = try await stores.decisions.read {
      (try $0.libraryID(), try $0.ownsUnsignedLedgers(), try $0.folders())
    }
    var files = unread
    for (index, file) in unread.enumerated() {
      let root = roots.filter(file.path.isWithin).min(on: \.bytes.count) ?? file.path.parent
      files[index].library = library
      files[index].ownsUnsignedLedgers = ownsUnsigned
      files[index].shelf = shelf
      files[index].folders = Array(file.path.parent.components.dropFirst(root.parent.components.count))
    }
    var readings: [Reading] = []
    try await forEachConcurrently(files, width: readers.threadCount * 2) { [readers, clock] file in
      Reading(
        file: file, result: try await readers.runCancellable { try Self.read(file, clock: clock, cancellation: $0) })
    } receive: {
      readings.append($0)
    }
    let compared = try await comparison.run(on: readings.sorted(on: \.file.id))
    try await stores.mirror.editing { lock in
      try await carryDecisions(in: compared, holding: lock)
      try await record(compared.readings, holding: lock)
    }
    try await locator.run(afterReading: files.count)
    return compared.readings.contains { $0.trouble?.needsListing == true }
  }

  /// Does what was put off while batches were read.
  func finish() async throws { try await locator.run() }

  private static func read(_ file: UnreadFile, clock: MachineClock, cancellation: Cancellation) throws -> Result<
    FileFinding, FileTrouble
  > {
    do {
      return .success(try FileMetadata.read(file, clock: clock, cancellation: cancellation))
    } catch let error as SystemError where !error.isUnreachable && Pairing(file.path.name).role == .unknown {
      return .failure(.unread)
    } catch {
      guard let trouble = FileTrouble(error, with: file.path) else { throw error }
      return .failure(trouble)
    }
  }

  /// Carries decisions over to the files' new content IDs. It runs before the catalog forgets the old IDs, so that the
  /// next scan repeats it if this one is killed in between.
  private func carryDecisions(in compared: RestComparison.Outcome, holding lock: EditLock) async throws {
    let renamed = compared.readings.compactMap(\.metadata).filter {
      !$0.formerContents.isEmpty || $0.sharedContent != nil
    }
    guard !renamed.isEmpty || !compared.newHolders.isEmpty else { return }
    try await stores.mirror.change(holding: lock) { editor in
      for holder in compared.newHolders { try editor.add(holder) }
      for file in renamed {
        if let shared = file.sharedContent { try editor.copyDecisions(from: shared, to: file.content) }
        for former in file.formerContents { try editor.moveDecisions(from: former, to: file.content) }
      }
    }
  }

  /// Removes forgotten names from the readings, and writes them into the catalog. The lock keeps a `forget` from coming
  /// between those two steps.
  private func record(_ given: [Reading], holding lock: EditLock) async throws {
    let readings = try await stores.decisions.read { records in
      let forgotten = try records.forgottenNames()
      return try given.map { reading -> Reading in
        guard var metadata = reading.metadata else { return reading }
        let isAboutThem =
          forgotten.show(in: metadata.content)
          || metadata.tags.sets.flatMap(\.tags).map(\.name).contains(where: forgotten.contains)
        metadata.tags.sets = try records.withoutForgotten(
          metadata.tags.sets, of: metadata.content, orientation: metadata.rotation.shown)
        metadata.fields.words = forgotten.removed(from: metadata.fields.words, isAboutThem: isAboutThem)
        metadata.choices.albums = metadata.choices.albums.map {
          ImportedAlbum(id: $0.id, title: forgotten.removed(from: $0.title, isAboutThem: isAboutThem))
        }
        metadata.correctedDate = try records.date(of: metadata.content)
        var reading = reading
        reading.metadata = metadata
        return reading
      }
    }
    try await stores.catalog.write { tables in
      try tables.recorder.record(readings.compactMap { reading in reading.metadata.map { ($0, reading.file) } })
      try tables.intakes.admitNewItems()
      for reading in readings {
        switch reading.result {
        case .success(.half(let photo)): try tables.files.passOver(reading.file.id, asHalfOf: photo)
        case .success(.other): try tables.files.passOver(reading.file.id, asHalfOf: nil)
        case .success(.item), .failure: break
        }
      }
      // Failures are recorded last, because a photo that fails queues its RAW file or video to be read again.
      for reading in readings {
        if let trouble = reading.trouble { try tables.files.record(trouble, with: reading.file.id) }
      }
    }
  }
}
