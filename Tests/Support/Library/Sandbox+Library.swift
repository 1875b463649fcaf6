import Basics
import Foundation
import Library
import Platform

extension Sandbox {
  package var libraryOptions: PhotoLibrary.Options {
    var options = PhotoLibrary.Options(environment: analysisEnvironment)
    options.timeZone = .gmt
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
