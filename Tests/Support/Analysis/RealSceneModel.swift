import Basics
import MediaAnalysis
import Platform

/// The published scene model, for benchmarks and for the tests that are asked for by name.
package enum RealSceneModel {
  /// `scripts/test` sets it when its arguments name those tests.
  package static let isAskedFor = Environment.current["LIKENESS_REAL_SCENE_MODEL"] != nil

  /// A folder for `--models` that holds it beside the face models. The first call downloads 1.5 GB.
  package static func folder() async throws -> BytePath {
    let folder = Checkout.root / ".deps/scene-models"
    try await SceneModel.standard.files.download(into: folder / SceneModel.standard.name, environment: .current) { _ in
    }
    for entry in try FileSystem.list(Checkout.models) where !FileSystem.exists(folder / entry.name) {
      try FileSystem.link(folder / entry.name, to: Checkout.models / entry.name)
    }
    return folder
  }
}
