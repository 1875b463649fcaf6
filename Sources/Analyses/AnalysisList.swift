import Basics
import Decisions
import MediaAnalysis
import Platform

/// The analyses of one library.
package struct AnalysisList: Sendable {
  /// The one list that the scan, the wipe, the cleanup, `doctor` and the Data screen go through. Of the analyses that are
  /// due for an item, the first gives the progress bar its words.
  package let all: [any Analysis]

  // These are named because code outside the scan uses their stores and models.
  package let highlights: HighlightAnalysis
  package let faces: FaceAnalysis
  package let thumbnails: ThumbnailAnalysis
  package let fingerprints: FingerprintAnalysis
  package let scenes: SceneAnalysis
  package let text: TextAnalysis

  /// Creates the analyses without touching any file. If `mayDownload` is false, the user chose the models' folder, and
  /// missing models are not fetched.
  package init(
    directory: DataDirectory, decisions: DecisionStore, configuration: AnalyzerConfiguration, sceneModel: SceneModel,
    mayDownload: Bool, environment: Environment
  ) {
    let faceAnalyzer = FaceGroupAnalyzer(
      directory: directory.analysis, configuration: configuration, discardsDamage: true)
    let faceModels = FaceModels(
      configuration: configuration, analyzer: faceAnalyzer, mayDownload: mayDownload,
      commandWithoutHub: environment["LIKENESS_RUN_WITHOUT_HUB"])
    faces = FaceAnalysis(analyzer: faceAnalyzer, faceModels: faceModels, decisions: decisions)

    let sceneStore = SceneStore(directory: directory, model: sceneModel.name)
    let sceneFiles = SceneModelFiles(
      model: sceneModel, folder: configuration.models / sceneModel.name, mayDownload: mayDownload,
      environment: environment)
    let sceneModels = SceneModels(
      files: sceneFiles, store: sceneStore, decisions: decisions, jobs: configuration.jobs,
      isBackground: configuration.runsInBackground)
    scenes = SceneAnalysis(store: sceneStore, sceneModels: sceneModels, decisions: decisions)

    highlights = HighlightAnalysis(
      analyzer: VideoAnalyzer(
        directory: directory.analysis, configuration: configuration, sharingModelsWith: faceAnalyzer),
      drawsOn: [faces.id, scenes.id])
    thumbnails = ThumbnailAnalysis(store: ThumbnailStore(directory: directory))
    fingerprints = FingerprintAnalysis(store: FingerprintStore(directory: directory))
    text = TextAnalysis(directory: directory, decisions: decisions, environment: environment)

    all = [highlights, faces, thumbnails, fingerprints, scenes, text]
  }
}
