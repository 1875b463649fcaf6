import Basics
import Decisions
import Inference
import Model
import Platform
import Synchronization

/// Tesseract and its languages, which the system provides.
package final class TextModels: ModelSet {
  /// Each language takes memory in each job, and time for every word that the others are unsure of.
  private static let mostLanguages = 8
  private static let variable = "LIKENESS_TEXT_LANGUAGES"
  private static let installing =
    "Install tesseract-ocr on Debian or Ubuntu, tesseract on Fedora, or tesseract-data-eng on Arch."

  private let store: TextStore
  private let decisions: DecisionStore
  private let environment: Environment
  private let loaded = Mutex<Tesseract?>(nil)

  init(store: TextStore, decisions: DecisionStore, environment: Environment) {
    self.store = store
    self.decisions = decisions
    self.environment = environment
  }

  package var folder: BytePath? { nil }

  /// Returns the languages that photos would be read in. Throws an `Obstacle` if none can be read.
  package func languages() async throws -> [String] {
    try await WorkerPool.files.run { [self] in try choice().languages }
  }

  package func ensure(report: @escaping ProgressReport) async throws {
    do {
      try await store.note(languages: WorkerPool.files.run { [self] in try tesseract().languages })
    } catch var obstacle as Obstacle {
      obstacle.remedy += " “likeness scan --no-text” goes on without it, and erases what was read."
      throw obstacle
    }
  }

  package func checks() async -> [Check] {
    let name = "tesseract"
    let isOn = (try? await decisions.read { try $0.wantsText() }) == true
    do {
      let (installation, languages) = try await WorkerPool.files.run { [self] in try choice() }
      let found = "\(installation.version), for \(languages.listed)"
      guard isOn else { return [Check(name, .ok, "\(found); “likeness scan --text” reads the words in pictures")] }
      _ = try await WorkerPool.files.run { [self] in try tesseract() }
      let added = (try? await store.languagesNotRead(among: languages)) ?? []
      guard !added.isEmpty else { return [Check(name, .ok, found)] }
      return [Check(name, .note, "\(found); “likeness scan --text” reads the earlier photos in \(added.listed) too")]
    } catch {
      return [Check(name, isOn ? .unavailable : .note, "\(error)")]
    }
  }

  package func unload() async { try? await WorkerPool.files.run { [self] in loaded.withLock { $0 = nil } } }

  /// Returns the recognizer, and loads it on first use. It blocks.
  func tesseract() throws -> Tesseract {
    try loaded.withLock { loaded in
      if let loaded { return loaded }
      let (installation, languages) = try choice()
      guard let tesseract = try? Tesseract(languages: languages, of: installation) else {
        throw Self.obstacle("Tesseract's data for \(languages.listed) is damaged", "Install it again.")
      }
      loaded = tesseract
      return tesseract
    }
  }

  /// It blocks.
  private func choice() throws -> (installation: Tesseract.Installation, languages: [String]) {
    guard let installation = Tesseract.installation(environment: environment) else {
      throw Self.obstacle("Tesseract 5 is not installed", Self.installing)
    }
    guard !installation.languages.isEmpty else { throw Self.obstacle("Tesseract has no language", Self.installing) }
    let named = environment[Self.variable]?.split { $0.isWhitespace || "+,".contains($0) }.map(String.init) ?? []
    let chosen = try named.map { name in
      guard let language = installation.languages.first(where: { $0.lowercased() == name.lowercased() }) else {
        throw Self.obstacle(
          "\(Self.variable) names “\(name)”, which Tesseract does not have",
          "It has \(installation.languages.abridged(to: 12)).")
      }
      return language
    }
    // The first language is asked first. English is always installed, so any other is there because it is needed.
    let languages = chosen.isEmpty ? installation.languages.sorted(on: { $0 == "eng" ? 1 : 0 }) : chosen.unique
    guard languages.count <= Self.mostLanguages else {
      throw Self.obstacle(
        "\(languages.count) languages are more than the limit of \(Self.mostLanguages)",
        "Name those that you need, as in \(Self.variable)=deu+eng.")
    }
    return (installation, languages)
  }

  private static func obstacle(_ cause: String, _ remedy: String) -> Obstacle {
    Obstacle(problem: "the words in pictures cannot be read: \(cause)", remedy: remedy, concernsOneAnalysis: true)
  }
}
