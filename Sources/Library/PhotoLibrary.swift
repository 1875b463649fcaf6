import Analyses
import Basics
import Catalog
import Decisions
import Foundation
import Indexing
import MediaAnalysis
import Model
import Platform

/// The one door from the browser and the commands to the engine and the stores.
///
/// It only passes work on. Everything that blocks runs on threads of its own, and the locks that order the work hold
/// between processes too, so calls may overlap freely.
package actor PhotoLibrary {
  package struct Options: Sendable {
    package var dataDirectory: BytePath?
    package var models: BytePath?
    package var compiledModels: BytePath?
    package var jobs: Int?
    package var runsInBackground = false
    package var timeZone = TimeZone.current
    package var now: @Sendable () -> Date = { .now }
    /// A command that calls `PhotoLibrary.decode` on the path that is appended to it.
    package var decodeCommand: [BytePath]?
    package var decodeTimeLimit = Duration.seconds(60)
    /// Only a benchmark turns this off, to measure what fingerprints cost.
    package var takesFingerprints = true
    var settling = SettlingSchedule()
    var sceneModel = SceneModel.standard
    package let environment: Environment

    package init(environment: Environment) { self.environment = environment }

    /// Takes the description of another scene model from `LIKENESS_SCENE_MODEL`, if that is set.
    package mutating func readSceneModel() throws {
      guard let json = environment["LIKENESS_SCENE_MODEL"] else { return }
      guard let model = try? JSONDecoder().decode(SceneModel.self, from: Data(json.utf8)) else {
        throw Problem("LIKENESS_SCENE_MODEL is not the JSON that describes a scene model")
      }
      sceneModel = model
    }
  }

  let options: Options
  let jobs: Int
  let stores: Stores
  let analysisList: AnalysisList
  /// The analyses that this library runs.
  let analyses: [any Analysis]
  let settlers: [any Settler]
  let sceneFinder: SceneFinder
  let pictures: PictureSupply
  let regrouper: Regrouper
  let reviewer: Reviewer
  let sheetMaker: SheetMaker
  let identifier: Identifier
  let forgetter: Forgetter
  let videoResults: VideoResults
  let tidySurvey: TidySurvey
  let soundPlayer = SoundPlayer()

  /// Touches no file. Only calls that store something create the data directory.
  package init(options: Options) { self.init(options: options, adding: { _ in [] }) }

  /// Tests use this to run further analyses and settlers beside the usual ones.
  init(
    options: Options, settlers otherSettlers: [any Settler] = [],
    adding others: @Sendable (DataDirectory) -> [any Analysis]
  ) {
    let environment = options.environment
    var configuration = AnalyzerConfiguration(environment: environment)
    configuration.models = FileSystem.resolve(options.models ?? configuration.models)
    configuration.compiledModels = options.compiledModels
    configuration.jobs = options.jobs ?? configuration.jobs
    configuration.runsInBackground = options.runsInBackground
    let root = options.dataDirectory ?? environment.path("LIKENESS_DATA_DIR") ?? environment.dataHome / "likeness"
    self.options = options
    jobs = configuration.jobs
    stores = Stores(
      directory: DataDirectory(root: FileSystem.resolve(root)), timeZone: options.timeZone, now: options.now)
    let (directory, decisions, catalog) = (stores.directory, stores.decisions, stores.catalog)
    let list = AnalysisList(
      directory: directory, decisions: decisions, configuration: configuration, sceneModel: options.sceneModel,
      mayDownload: options.models == nil && environment["LIKENESS_MODELS"] == nil, environment: environment)
    analysisList = list
    analyses = list.all.filter { options.takesFingerprints || $0.id != list.fingerprints.id } + others(directory)
    settlers = list.settlers(for: stores, isBackground: options.runsInBackground) + otherSettlers

    let (faces, videos) = (list.faces.analyzer, list.highlights.analyzer)
    let sceneReader = SceneReader(files: list.scenes.sceneModels.files, store: list.scenes.store)
    sceneFinder = SceneFinder(store: list.scenes.store, reader: sceneReader, catalog: catalog)
    tidySurvey = TidySurvey(stores: stores)
    pictures = PictureSupply(
      directory: directory, catalog: catalog, thumbnails: list.thumbnails.store, faces: faces, videos: videos)
    regrouper = Regrouper(analyzer: faces, stores: stores)
    reviewer = Reviewer(analyzer: faces, catalog: catalog)
    sheetMaker = SheetMaker(analyzer: faces, stores: stores)
    identifier = Identifier(analyzer: faces, models: list.faces.faceModels, catalog: catalog)
    forgetter = Forgetter(
      stores: stores, eraser: FaceEraser(analyzer: faces, catalog: catalog), searches: sceneFinder.searches,
      texts: list.text.store)
    let passing = VideoAnalyzer(directory: nil, configuration: configuration, sharingModelsWith: faces)
    videoResults = VideoResults(catalog: catalog, decisions: decisions, stored: videos, passing: passing)
  }

  nonisolated var directory: DataDirectory { stores.directory }
  nonisolated var decisions: DecisionStore { stores.decisions }
  nonisolated var catalog: Catalog { stores.catalog }
  nonisolated var mirror: DecisionMirror { stores.mirror }
  nonisolated var scenes: SceneAnalysis { analysisList.scenes }

  package nonisolated var dataDirectory: BytePath { directory.root }
  package nonisolated var logFile: BytePath { directory.log }
  /// A change to a file in these directories means that some process has changed the library.
  package nonisolated var storeDirectories: [BytePath] { [directory.root, directory.cache] }
  /// In this directory it only matters that a file comes or goes. Other changes show in the catalog.
  package nonisolated var analysisDirectory: BytePath { directory.analysis }

  /// Creates the data directory, and throws if it cannot be written.
  package func prepare() async throws { try await directory.prepare() }
}
