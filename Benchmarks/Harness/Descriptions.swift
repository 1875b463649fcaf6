import Basics
import Library
import MediaAnalysis
import Model
import Platform
import TestSupport

enum Descriptions {
  struct Answer: Encodable {
    /// From the text to the first page, as the browser asks for it.
    let seconds: Double
    let count: Int
    /// Of the files of that page, the best match first.
    let names: [String]
    let doubtfulCount: Int
  }

  private static let pageLength = 300

  /// Searches the library at `home` for each line of a file: a description, or a query that starts with `about:`.
  ///
  /// The first answer includes loading the model.
  static func answers(at home: BytePath, to descriptions: BytePath) async throws -> [Answer] {
    let sandbox = try Sandbox(at: home)
    sandbox.variables["LIKENESS_MODELS"] = "\(try await RealSceneModel.folder())"
    let library = sandbox.library()
    var answers: [Answer] = []
    for line in TypedText.lines(try File(reading: descriptions).readText(limit: .max)) {
      var sections: [Listing.Section] = []
      var page: [Item] = []
      let seconds = try await seconds {
        var listing = Listing()
        let parsed = line.text.hasPrefix("about:") ? try await library.query(line.text) : nil
        let query = parsed ?? .scene(.about(line.text))
        listing.query = query
        listing.matches = try await library.matches(of: query)
        sections = try await library.read(SectionsRequest(listing: listing))
        if let stretch = Listing.Stretch(0..<pageLength, of: sections) {
          page = try await library.read(ItemsRequest(listing: listing, stretch: stretch))
        }
      }
      answers.append(
        Answer(
          seconds: seconds, count: sections.map(\.count).reduce(0, +), names: page.map { "\($0.path.name)" },
          doubtfulCount: page.count(where: \.isDoubtful)))
    }
    return answers
  }

  /// One for each line of a file.
  static func vectors(of descriptions: BytePath) async throws -> [[Float]] {
    let folder = try await RealSceneModel.folder() / SceneModel.standard.name
    let tower = try TextTower(.standard, in: folder, threads: Environment.processorCount, environment: .current)
    return try TypedText.lines(File(reading: descriptions).readText(limit: .max)).map {
      try tower.embed($0.text).values
    }
  }
}
