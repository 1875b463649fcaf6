import Catalog
import MediaAnalysis
import Model

/// Takes the vectors and crops of forgotten people off the disk.
package struct FaceEraser: Sendable {
  package let analyzer: FaceGroupAnalyzer
  package let catalog: Catalog

  package init(analyzer: FaceGroupAnalyzer, catalog: Catalog) {
    self.analyzer = analyzer
    self.catalog = catalog
  }

  func eraseForgotten() async throws {
    let faces = try await catalog.read { try $0.faces.forgotten() }
    if !faces.isEmpty { try await erase(faces) }
  }

  /// Erases forgotten faces, and also all faces that are kept for vanished files, since nothing says whose those are.
  package func eraseForgottenAndUnlisted() async throws {
    guard try await analyzer.file.exists() else { return }
    try await DrawnFaces(analyzer: analyzer, catalog: catalog).removeUndrawn()
    let stored = try await analyzer.storedAssets()
    let listed = Set(try await catalog.read { try $0.items.allAssets().map(\.id) })
    try await analyzer.deleteAssets(stored.filter { !listed.contains($0) }.map { .init($0.rawValue) })
    try await erase(catalog.read { try $0.faces.forgotten() })
  }

  /// Erases faces. They leave the catalog last, so that an erasure that failed is tried again.
  private func erase(_ faces: [FaceID]) async throws {
    try await analyzer.eraseFaces(faces.map(\.inAnalyzer))
    try await catalog.write { try $0.faces.remove(faces) }
  }
}
