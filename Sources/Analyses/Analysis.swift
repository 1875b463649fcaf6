import Basics
import Database
import Media
import Metadata
import Model
import Platform

/// Something that a scan finds out about each item, and keeps in files of its own.
///
/// The scan, the wipe, the cleanup, `doctor` and the Data screen know analyses only through this protocol, as the one
/// `AnalysisList`. Each is a `PhotoAnalysis`, a `VideoAnalysis`, or both. An analysis never sees the catalog or another
/// analysis: it says what it needs, and the scan does the scheduling and the writing.
package protocol Analysis: Sendable {
  var id: AnalysisID { get }
  /// The version of the results. When it changes, every item is analyzed again.
  var version: String { get }
  /// Returns the version for one kind of item, so that a change to photos does not have videos analyzed again.
  func version(for kind: Item.Kind) -> String
  /// What the analysis stores, in a few words.
  var contents: String { get }
  /// What the progress bar says while the analysis runs.
  var phase: ScanProgress.Phase { get }
  var models: (any ModelSet)? { get }
  /// The analysis's stores, which are in the data directory's `analysis/` or `cache/`. If one is lost, every item is
  /// analyzed again.
  var files: [KeptFile] { get }
  /// The analyses that make this one's results better when they share its decode. When one of them runs on an item,
  /// the scan runs this one again with it.
  var drawsOn: [AnalysisID] { get }
  /// The cost of a slow analysis, or nil for any other. A slow analysis shares the decode of an item that the others
  /// need. The items that only it needs wait for a second pass, and if its models cannot run, the others still do.
  var slowWork: SlowWork? { get }

  /// Returns false if the user has to turn the analysis on and has not. A scan then leaves its stored results alone.
  func isOn() async throws -> Bool

  /// Says what the analysis's own files hold for items that the catalog has no state for, as after the catalog was
  /// rebuilt or when a file returns.
  func storedResults(of assets: [Asset]) async throws -> [StoredResult]

  func storedAssets() async throws -> [AssetID]
  /// Deletes the stored results of these assets. Unknown IDs are skipped.
  func discard(_ assets: [AssetID]) async throws
}

extension Analysis {
  package var models: (any ModelSet)? { nil }
  package var drawsOn: [AnalysisID] { [] }
  package var slowWork: SlowWork? { nil }
  package func isOn() async throws -> Bool { true }
  package func version(for kind: Item.Kind) -> String { version }
  package func storedResults(of assets: [Asset]) async throws -> [StoredResult] { [] }

  package var kinds: [Item.Kind] {
    (self is any PhotoAnalysis ? [.photo] : []) + (self is any VideoAnalysis ? [.video] : [])
  }
}

extension [any Analysis] {
  package func thoseOn() async throws -> [any Analysis] {
    var active: [any Analysis] = []
    for analysis in self where try await analysis.isOn() { active.append(analysis) }
    return active
  }
}

/// An analysis of photos. A `MediaError` from `analyze` fails only that analysis of that item. Any other error ends the
/// scan.
package protocol PhotoAnalysis: Analysis {
  /// Analyzes a photo, without storing anything yet. It blocks.
  func analyze(_ photo: DecodedPhoto, as asset: Asset, cancellation: Cancellation) throws -> Findings
}

package protocol VideoAnalysis: Analysis {
  /// Adds a watcher to the feed, and returns a closure that gives the findings once the feed has run. It blocks.
  func analyze(_ video: VideoFeed, as asset: Asset) -> () throws -> Findings
}

/// What a slow analysis costs in addition to the decode, in the unit of `WorkModel`.
package struct SlowWork: Sendable {
  package let perPhoto: Double
  package let perVideoSecond: Double
}

/// What an analysis found in one item. The scan stores it only if the file still holds what was decoded.
package struct Findings: Sendable {
  /// Writes the findings into the analysis's own files, and returns what the catalog is to show of them, if anything.
  package let store: @Sendable () async throws -> ItemFacts?
}

/// What an analysis's own files hold for one item.
package struct StoredResult: Sendable {
  package let asset: Asset
  /// Whether the current version made the result, so that the item need not be analyzed again.
  package var isCurrent = true
  package var facts: ItemFacts?

  /// Returns a current result without facts for each of the assets that a store holds.
  static func current(_ assets: [Asset], storedAs ids: [AssetID]) -> [StoredResult] {
    let stored = Set(ids)
    return assets.filter { stored.contains($0.id) }.map { StoredResult(asset: $0) }
  }
}

/// A store, with its name in `doctor`.
package struct KeptFile: Sendable {
  package let name: String
  package let file: StoreFile

  package init(name: String, file: StoreFile) {
    self.name = name
    self.file = file
  }
}

/// The model files and the runtime that an analysis needs.
package protocol ModelSet: Sendable {
  /// The title of the models' row on the Data screen.
  var title: String { get }
  /// The folder of the models, or nil if the system provides them.
  var folder: BytePath? { get }
  /// Makes sure that the models can run, downloading them if that is allowed. Otherwise it throws an `Obstacle`.
  func ensure(report: @escaping ProgressReport) async throws
  /// Returns the lines that `doctor` prints about the models.
  func checks() async -> [Check]
  /// Frees the models' memory. They are loaded again when they are needed.
  func unload() async
}

extension ModelSet {
  package var title: String { "Models" }
}
