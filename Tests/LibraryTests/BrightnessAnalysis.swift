import Basics
import Database
import Media
import Model
import Platform

@testable import Analyses
@testable import Decisions
@testable import Library
@testable import Metadata

/// An analysis that the product knows nothing of: the mean brightness of each photo and video.
struct BrightnessAnalysis: PhotoAnalysis, VideoAnalysis {
  final class Meter: VideoWatcher {
    var values: [Double] = []

    func glimpse(_ frame: VideoFrame) {}
    func see(_ frame: VideoFrame, picture: Bitmap) { values.append(picture.meanValue) }
    func hear(_ sound: Sound) {}
  }

  let id = AnalysisID("brightness")
  var drawsOn: [AnalysisID] = []
  var version = "1"
  let contents = "how bright each picture is"
  let phase = ScanProgress.Phase("Measuring brightness")
  var models: (any ModelSet)?
  /// Called in the middle of each analysis.
  var disturb: @Sendable (Asset) throws -> Void = { _ in }
  private let store: Store

  init(in directory: DataDirectory) {
    let schema = Schema(identifier: 7, present: "CREATE TABLE brightness (asset TEXT PRIMARY KEY, mean REAL)")
    store = Store(path: directory.analysis / "brightness.sqlite", schema: schema, discardsDamage: true)
  }

  var files: [KeptFile] { [KeptFile(name: "brightness", file: StoreFile(store))] }

  func analyze(_ photo: DecodedPhoto, as asset: Asset, cancellation: Cancellation) throws -> Findings {
    try findings(photo.working.meanValue, of: asset)
  }

  func analyze(_ video: VideoFeed, as asset: Asset) -> () throws -> Findings {
    let meter = video.watcher(Meter())
    return { try findings(meter.values.reduce(0, +) / Double(meter.values.count), of: asset) }
  }

  private func findings(_ mean: Double, of asset: Asset) throws -> Findings {
    try disturb(asset)
    return Findings {
      _ = try await store.write { try $0.run("INSERT OR REPLACE INTO brightness VALUES (\(asset.id), \(mean))") }
      return nil
    }
  }

  func storedAssets() async throws -> [AssetID] {
    try await store.read { try $0.values("SELECT asset FROM brightness") }
  }

  func discard(_ assets: [AssetID]) async throws {
    try await store.write { try $0.run("DELETE FROM brightness WHERE asset IN \(list: assets)") }
  }

  func means() async throws -> [Double] {
    try await store.read { try $0.values("SELECT mean FROM brightness ORDER BY mean") }
  }
}
