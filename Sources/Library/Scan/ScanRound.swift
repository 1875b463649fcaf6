import Model

/// One pass over what is waiting. Files are read and items are analyzed at the same time, with a backlog between.
struct ScanRound {
  struct Outcome {
    let decoded: [ItemID]
    /// Whether some file had gone or changed since it was listed.
    let needsListing: Bool
    /// Work may lead to more: a photo that fails leaves its RAW file or its video to stand alone.
    let foundWork: Bool
  }

  private typealias StageResult = (decoded: [ItemID], needsListing: Bool)

  let catalog: Catalog
  let reader: FileReader
  let analyzer: ItemAnalyzer
  let analyses: [any Analysis]
  let jobs: Int
  let settling: SettlingSchedule
  let mustYield: @Sendable () -> Bool
  let report: ProgressReport

  func run() async throws -> Outcome {
    let backlog = Backlog()
    let tally = ScanTally(jobs: jobs, report: report)
    var reading = ReadingStage(catalog: catalog, reader: reader, analyses: analyses, backlog: backlog, tally: tally)
    let analysis = AnalysisStage(
      catalog: catalog, analyzer: analyzer, analyses: analyses, backlog: backlog, tally: tally, schedule: settling,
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
