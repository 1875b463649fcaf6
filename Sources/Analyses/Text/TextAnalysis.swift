import Decisions
import Media
import Metadata
import Model
import Platform

/// Reads the print in each photo.
package struct TextAnalysis: PhotoAnalysis {
  package let id = AnalysisID("text")
  package let version = "1"
  package let contents = "the words that were read in photos"
  package let phase = ScanProgress.Phase("Reading words in pictures")
  /// A page takes a second or two, and most photos have no print.
  package let slowWork: SlowWork? = SlowWork(perPhoto: 0.04, perVideoSecond: 0)
  package let store: TextStore
  package let textModels: TextModels
  private let decisions: DecisionStore

  init(directory: DataDirectory, decisions: DecisionStore, environment: Environment) {
    store = TextStore(directory: directory)
    textModels = TextModels(store: store, decisions: decisions, environment: environment)
    self.decisions = decisions
  }

  package var models: (any ModelSet)? { textModels }
  package var files: [KeptFile] { [KeptFile(name: "printed words", file: store.file)] }

  package func isOn() async throws -> Bool { try await decisions.read { try $0.wantsText() } }

  package func analyze(_ photo: DecodedPhoto, as asset: Asset, cancellation: Cancellation) throws -> Findings {
    let read = try PrintReader(photo: photo, cancellation: cancellation, tesseract: textModels.tesseract()).read()
    return Findings {
      let text =
        read.lines.isEmpty
        ? read : try await decisions.read { try $0.forgottenNames().removed(from: read, in: asset.content) }
      try await store.save(text, of: asset)
      return .text(text)
    }
  }

  package func storedResults(of assets: [Asset]) async throws -> [StoredResult] {
    let stored = try await store.texts(of: assets.map(\.id))
    return assets.compactMap { asset in stored[asset.id].map { StoredResult(asset: asset, facts: .text($0)) } }
  }

  package func storedAssets() async throws -> [AssetID] { try await store.allAssets() }
  package func discard(_ assets: [AssetID]) async throws { try await store.remove(assets) }
}
