import Basics
import Catalog
import Decisions
import Media
import Metadata
import Model
import Platform

/// Tells apart files that share a content ID but differ. One instance lasts for one scan.
///
/// A content ID is a hash of the first picture, or of samples of a video. The rest of a file is compared only when two
/// files have the same ID. So every stored ID stays valid, and a video without a copy is never read in full.
actor RestComparison {
  struct Outcome: Sendable {
    var readings: [Reading]
    /// The new first holders, which must be stored before the readings are.
    var newHolders: [FirstHolder] = []
  }

  private let stores: Stores
  private let readers: WorkerPool
  /// The files that this scan read for the first time.
  private var newcomers: Set<FileID> = []
  /// The shared IDs for which the catalog cannot tell which file they stood for, as after a wipe. Every file with such
  /// an ID keeps the decisions.
  private var unattributed: Set<ContentID> = []

  init(stores: Stores, readers: WorkerPool) {
    self.stores = stores
    self.readers = readers
  }

  func run(on readings: [Reading]) async throws -> Outcome {
    var outcome = Outcome(readings: readings)
    let indices = Dictionary(grouping: readings.indices) { readings[$0].metadata?.content }
    let contents = indices.keys.compactMap { $0 }
    let firstRests = try await stores.decisions.read { try $0.firstRests(of: contents) }
    let holders = try await stores.catalog.read { try contents.map($0.files.holder) }
    newcomers.formUnion(readings.filter { $0.file.earlier == nil }.map(\.file.id))
    for (content, holder) in zip(contents, holders) {
      guard let group = indices[content], group.count > 1 || holder != nil || firstRests[content] != nil else {
        continue
      }
      for index in group { try await addRest(to: &outcome.readings[index]) }
      var firstRest = firstRests[content]
      if firstRest == nil, let first = try await firstHolder(holder, orAmong: group.map { outcome.readings[$0] }),
        group.contains(where: { outcome.readings[$0].metadata.map { $0.rest != first.rest } == true })
      {
        firstRest = first.rest
        outcome.newHolders.append(FirstHolder(content: content, rest: first.rest))
        if newcomers.contains(first.file) { unattributed.insert(content) }
      }
      guard let firstRest else { continue }
      for index in group { giveOwnID(to: &outcome.readings[index], unlessRestIs: firstRest) }
    }
    return outcome
  }

  private func addRest(to reading: inout Reading) async throws {
    guard var metadata = reading.metadata, metadata.rest == nil else { return }
    let file = ComparedFile(
      id: reading.file.id, path: reading.file.path, kind: metadata.kind, version: metadata.version)
    do {
      metadata.rest = try await readers.runCancellable(file.readRest)
      reading.metadata = metadata
    } catch {
      guard let trouble = FileTrouble(error, with: file.path) else { throw error }
      reading.result = .failure(trouble)
    }
  }

  /// Chooses the file that keeps a shared ID. It prefers the file in the catalog, then one that had the ID before, and
  /// then one without a rest.
  private func firstHolder(_ known: ComparedFile?, orAmong readings: [Reading]) async throws -> (
    file: FileID, rest: String
  )? {
    if let known, let rest = try await rest(of: known) { return (known.id, rest) }
    let candidates = readings.compactMap { reading in
      reading.metadata.map {
        (file: reading.file.id, isNew: reading.file.earlier?.content != $0.content, rest: $0.rest ?? "")
      }
    }
    return candidates.min { ($0.isNew ? 1 : 0, $0.rest) < ($1.isNew ? 1 : 0, $1.rest) }.map { ($0.file, $0.rest) }
  }

  /// Returns a known file's rest, reading the file if necessary. If it cannot be read now, it is queued to be read and
  /// compared later.
  private func rest(of known: ComparedFile) async throws -> String? {
    if let rest = known.rest { return rest }
    let rest = known.isOffline ? nil : try? await readers.runCancellable(known.readRest)
    try Task.checkCancellation()
    try await stores.catalog.write { tables in
      if let rest {
        try tables.files.setRest(rest, of: known.id)
      } else {
        try tables.files.record(.changed, with: known.id)
      }
    }
    return rest
  }

  private func giveOwnID(to reading: inout Reading, unlessRestIs firstRest: String) {
    guard var metadata = reading.metadata, let rest = metadata.rest, rest != firstRest else { return }
    let base = metadata.content
    metadata.content = base.variant(rest: rest, firstRest: firstRest)
    if let earlier = reading.file.earlier?.content, earlier.base == base {
      metadata.sharedContent = earlier == metadata.content ? nil : earlier
    } else if unattributed.contains(base) {
      metadata.sharedContent = base
    }
    reading.metadata = metadata
  }
}

extension ComparedFile {
  /// Reads the hash of the rest of the file. It blocks.
  fileprivate func readRest(cancellation: Cancellation) throws -> String {
    try FileTrouble.whileUnchanged(path, since: version ?? 0) {
      guard kind == .photo else { return try VideoInfo.restID(of: path, cancellation: cancellation) }
      return try Photo.open(path, cancellation: cancellation) { $0.restID }
    }
  }
}
