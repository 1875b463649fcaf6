import Basics
import Database
import Media
import Model
import Platform

typealias AnalysisID = TypedID<any Analysis, String>
typealias ProgressReport = @Sendable (ScanProgress) -> Void

/// Something that a scan finds out about each item, and keeps in files of its own.
///
/// The scan, the wipe, the cleanup, `doctor` and the Data screen know analyses only through this, as one list. Each is
/// a `PhotoAnalysis`, a `VideoAnalysis`, or both.
protocol Analysis: Sendable {
  /// A lower-case word. It is stored, and is the analysis's title on the Data screen.
  var id: AnalysisID { get }
  /// When it changes, every item is analyzed again.
  var version: String { get }
  /// For a change that concerns one kind of item, so that the other is not analyzed again.
  func version(for kind: Item.Kind) -> String
  /// What it stores, in a few words.
  var contents: String { get }
  /// What the progress bar says meanwhile.
  var phase: ScanProgress.Phase { get }
  var models: (any ModelSet)? { get }
  /// In the data directory's `analysis/` or `cache/`. If one is lost, every item is due again.
  var files: [KeptFile] { get }
  /// When one of these runs on an item, this one does too, since its results are the better for it.
  var drawsOn: [AnalysisID] { get }
  /// Set for one that takes so long that nothing should wait for it. It then runs in a second pass, with its own decode.
  var slowWork: SlowWork? { get }

  /// False for one that the user has to ask for, and has not. What it has stored is kept meanwhile.
  func isOn() async throws -> Bool

  /// For items that the catalog has no state for, as after it was rebuilt or when a file returns: brings the catalog in
  /// line with the analysis's own files, and returns those that have a result of the current version there.
  func adopt(_ assets: [Asset]) async throws -> [Asset]
  /// Work that spans items. It is called now and then during a scan, and at its end.
  func settle(report: ProgressReport) async throws
  /// Work that would go wrong on a part of the library. It follows the last `settle` of a scan.
  func conclude() async throws
  /// Frees what the coming `settle` has more need of. It is called only while no item is in work.
  func makeRoomToSettle() async throws
  func storedAssets() async throws -> [AssetID]
  /// Unknown IDs are skipped.
  func discard(_ assets: [AssetID]) async throws
}

extension Analysis {
  var models: (any ModelSet)? { nil }
  var drawsOn: [AnalysisID] { [] }
  var slowWork: SlowWork? { nil }
  func isOn() async throws -> Bool { true }
  func version(for kind: Item.Kind) -> String { version }
  func adopt(_ assets: [Asset]) async throws -> [Asset] { [] }
  func settle(report: ProgressReport) async throws {}
  func conclude() async throws {}
  func makeRoomToSettle() async throws {}

  var kinds: [Item.Kind] { (self is any PhotoAnalysis ? [.photo] : []) + (self is any VideoAnalysis ? [.video] : []) }
}

extension [any Analysis] {
  func thoseOn() async throws -> [any Analysis] {
    var active: [any Analysis] = []
    for analysis in self where try await analysis.isOn() { active.append(analysis) }
    return active
  }

  func settle(report: ProgressReport) async throws {
    for analysis in self { try await analysis.settle(report: report) }
  }

  /// For a moment when no item is in work. It takes the memory that the work has left, instead of more.
  func settleWhileIdle(report: ProgressReport) async throws {
    try await Memory.keepingNothingFreed {
      for analysis in self { try await analysis.makeRoomToSettle() }
      try await settle(report: report)
    }
  }
}

/// A `MediaError` from `analyze` fails that analysis for that item alone. Any other error ends the scan.
protocol PhotoAnalysis: Analysis {
  /// Blocks, and stores nothing yet.
  func analyze(_ photo: DecodedPhoto, as asset: Asset, cancellation: Cancellation) throws -> Findings
}

protocol VideoAnalysis: Analysis {
  /// Puts a watcher on the feed, and returns what gives the findings once the feed has run. Blocks.
  func analyze(_ video: VideoFeed, as asset: Asset) -> () throws -> Findings
}

/// What a slow analysis takes beyond the decode, in the unit of `WorkModel`.
struct SlowWork: Sendable {
  let perPhoto: Double
  let perVideoSecond: Double
}

/// What an analysis found in one item. The scan stores it only if the file still holds what was decoded.
struct Findings: Sendable {
  let store: @Sendable () async throws -> Void
}

/// A store, with its name in `doctor`.
struct KeptFile: Sendable {
  let name: String
  let file: StoreFile
}

/// The model files and the runtime that an analysis needs.
protocol ModelSet: Sendable {
  /// Of their row on the Data screen.
  var title: String { get }
  var folder: BytePath { get }
  /// Fetches them where that is all it takes, or throws an `Obstacle`.
  func ensure(report: @escaping ProgressReport) async throws
  /// The lines of `doctor`.
  func checks() async -> [Check]
  /// Frees their memory. They load again when they are needed.
  func unload() async
}

extension ModelSet {
  var title: String { "Models" }
}
