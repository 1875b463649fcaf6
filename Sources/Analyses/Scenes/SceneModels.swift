import Basics
import Decisions
import MediaAnalysis
import Model
import Platform
import Synchronization

/// The scene model as a scan uses it. It is never downloaded here, since that needs the user's consent.
package final class SceneModels: ModelSet {
  /// A vector that is being computed, or may not be stored yet. Whoever needs it meanwhile waits for its lock.
  private final class Embedding: Sendable {
    let digest: Int
    let vector = Mutex<SceneVector?>(nil)

    init(digest: Int) { self.digest = digest }
  }

  private static let embeddingsKept = 256

  package let files: SceneModelFiles
  private let store: SceneStore
  private let decisions: DecisionStore
  private let jobs: Int
  private let isBackground: Bool
  private let tower = Mutex<PictureTower?>(nil)
  private let knownLexicon = Mutex<Lexicon?>(nil)
  private let recent = Mutex<[Embedding]>([])
  private let embeddings = Atomic(0)

  init(files: SceneModelFiles, store: SceneStore, decisions: DecisionStore, jobs: Int, isBackground: Bool) {
    self.files = files
    self.store = store
    self.decisions = decisions
    self.jobs = jobs
    self.isBackground = isBackground
  }

  package var title: String { "Scene model" }
  package var folder: BytePath? { files.folder }

  /// The lexicon, which is nil until `ensure` has returned.
  package var lexicon: Lexicon? { knownLexicon.withLock { $0 } }

  /// How many pictures the model has seen. Tests use it to guard the cost of a scan.
  var embeddingCount: Int { embeddings.load(ordering: .relaxed) }

  package func ensure(report: @escaping ProgressReport) async throws {
    let phase = ScanProgress.Phase("Preparing the scene model")
    report(ScanProgress(phase))
    try await checkFiles()
    if try await store.lexicon() == nil {
      try await store.save(phrases: embedPhrases { report(ScanProgress(phase, fraction: $0)) })
    }
    let lexicon = try await store.lexicon()
    knownLexicon.withLock { $0 = lexicon }
  }

  /// Verifies the model's files. Reading 1.5 GB takes seconds, so the store remembers files that passed.
  func checkFiles() async throws {
    let earlier = try await store.checkedFiles()
    let stamp = try await files.check(unlessStill: earlier)
    if stamp != earlier { try await store.setCheckedFiles(stamp) }
  }

  package func checks() async -> [Check] {
    let name = "scene model"
    guard (try? await decisions.read { try $0.wantsScenes() }) == true else {
      return [Check(name, .ok, "search by description is off; “likeness scan --scenes” turns it on")]
    }
    do {
      try await files.check(unlessStill: nil)
      return [Check(name, .ok, "\(files.model.title), in \(files.folder)")]
    } catch {
      return [Check(name, .unavailable, "\(error)")]
    }
  }

  package func unload() async {
    recent.withLock { $0 = [] }
    // Another thread may hold the lock for seconds while it compiles the model, so this waits on a worker thread.
    try? await WorkerPool.files.run { [self] in tower.withLock { $0 = nil } }
  }

  /// Returns a picture as a moment to store. The same pixels are never embedded twice, although files that differ in
  /// their encoding may hold them. It blocks.
  func moment(showing picture: Bitmap, at time: Double?) throws -> SceneStore.Moment {
    let digest = ContentHasher.short(picture.pixels, seed: picture.width)
    let entry = recent.withLock { recent in
      let entry = recent.first { $0.digest == digest } ?? Embedding(digest: digest)
      recent = recent.filter { $0 !== entry }.suffix(Self.embeddingsKept) + [entry]
      return entry
    }
    let vector = try entry.vector.withLock { known in
      let vector = try known ?? store.vector(withDigest: digest) ?? embed(picture)
      known = vector
      return vector
    }
    return SceneStore.Moment(time: time, vector: vector, digest: digest)
  }

  /// Returns a picture's vector, and compiles the model on first use. It blocks.
  private func embed(_ picture: Bitmap) throws -> SceneVector {
    embeddings.add(1, ordering: .relaxed)
    let ready = try tower.withLock { tower in
      let ready = try tower ?? PictureTower(files.model, in: files.folder, jobs: jobs, environment: files.environment)
      tower = ready
      return ready
    }
    return try ready.embed(picture)
  }

  /// Returns the vectors of the lexicon's phrases. The text tower is freed before the picture tower is compiled, so a
  /// scan never holds both.
  private func embedPhrases(progress: @escaping @Sendable (Double) -> Void) async throws -> [String: SceneVector] {
    let worker = WorkerPool(name: "phrases", threads: 1, isBackground: isBackground)
    return try await worker.runCancellable { [files, jobs] cancellation in
      let tower = try TextTower(files.model, in: files.folder, threads: jobs, environment: files.environment)
      var vectors: [String: SceneVector] = [:]
      for phrase in Lexicon.phrases {
        try cancellation.check()
        vectors[phrase] = try tower.embed(phrase)
        progress(Double(vectors.count) / Double(Lexicon.phrases.count))
      }
      return vectors
    }
  }
}
