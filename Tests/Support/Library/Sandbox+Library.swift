import Basics
import Foundation
import Library
import Platform

extension Sandbox {
  /// The variable that sets the date for the libraries of this process. The program does not read it.
  package static let today = "TEST_TODAY"

  package var libraryOptions: PhotoLibrary.Options {
    var options = PhotoLibrary.Options(environment: analysisEnvironment)
    options.timeZone = .gmt
    if let day = variables[Self.today].flatMap(LocalTime.init(parsing:)) {
      options.now = { Date(timeIntervalSince1970: Double(day.secondsAsIfUTC)) }
    }
    try? options.readSceneModel()
    return options
  }

  package func library() -> PhotoLibrary { PhotoLibrary(options: libraryOptions) }

  package func scannedLibrary() async throws -> PhotoLibrary {
    let library = library()
    try await library.addFolders([photos])
    try await library.agree()
    try await library.scan()
    return library
  }

  /// Does what `likeness scan photos --yes` does, in this process, where the models are compiled already.
  package func scan() async throws { try await scannedLibrary().close() }
}
