import Analyses
import Model

/// One pass over what is waiting. Files are read and items are analyzed at the same time, with a backlog between.
struct ScanRound {
  struct Outcome {
    let decoded: [ItemID]
    /// Whether some file had gone or changed since it was listed.
    let needsListing: Bool
    /// Whether the round had any work, which may lead to more. For example, when a photo fails, its RAW file or video
    /// becomes an item of its own.
    let foundWork: Bool
  }

  private typealias StageResult = (decoded: [ItemID], needsListing: Bool)

  let stores: Stores
  let reader: FileReader
  let analyzer: ItemAnalyzer
  let analyses: [any Analysis]
  /// The slow analyses that share a decode which `analyses` need, and cause none themselves.
  let passengers: [any Analysis]
  let settlers: [any Settler]
  let jobs: Int
  let settling: SettlingSchedule
  let mustYield: @Sendable () -> Bool
  let report: ProgressReport

  func run() async throws -> Outcome {
    let backlog = Backlog()
    let tally = ScanTally(jobs: jobs, report: report)
    var reading = ReadingStage(
      stores: stores, reader: reader, analyses: analyses, passengers: passengers, backlog: backlog, tally: tally)
    let analysis = AnalysisStage(
      catalog: stores.catalog, analyzer: analyzer, analyses: analyses, passengers: passengers, settlers: settlers,
      backlog: backlog,
      tally: tally, schedule: settling,
      mustYield: mustYield)
    try await reading.readKnownFiles()
    // An error in either stage cancels the other.
    let results = try await withThrowingTaskGroup(of: StageResult.self) { [reading] group in
      group.addTask {
        var stage = reading
        try await stage.readNewFiles()
        return ([], stage.needsListing)
      }
      group.addTask {
        var stage = analysis
        try await stage.run()
        return (stage.decoded, stage.needsListing)
      }
      return try await group.reduce(into: []) { $0.append($1) }
    }
    return Outcome(
      decoded: results.flatMap(\.decoded), needsListing: results.contains(where: \.needsListing),
      foundWork: tally.hadWork)
  }
}
