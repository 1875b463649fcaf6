import Basics
import Foundation
import Library
import MediaAnalysis
import Model
import Platform

/// A home directory of its own, with a folder of photos and a library. It is removed with its last reference.
package final class Sandbox {
  package let home: BytePath
  private let isTemporary: Bool
  package var photos: BytePath { home / "photos" }
  package var data: BytePath { home / "data" }
  package var variables: [String: String]

  /// - Parameters:
  ///   - samples: Paths in the sample library, to copy into `photos`.
  ///   - kept: A home that stays.
  package init(samples: [String] = [], at kept: BytePath? = nil) throws {
    home = FileSystem.resolve(kept ?? BytePath(NSTemporaryDirectory()) / "likeness-\(ShortID.random(length: 6))")
    isTemporary = kept == nil
    variables = [
      "HOME": "\(home)", "PATH": Environment.current["PATH"] ?? "", "LANG": "C.UTF-8", "TZ": "UTC",
      "LIKENESS_MODELS": "\(Checkout.models)", "LIKENESS_OPENVINO": "\(Checkout.runtime)",
      "LIKENESS_DATA_DIR": "\(home)/data",
    ]
    for name in ["ASAN_OPTIONS", "TSAN_OPTIONS", "TBB_ENABLE_SANITIZERS"] {
      variables[name] = Environment.current[name]
    }
    try FileSystem.makeDirectory(photos)
    for sample in samples { try add(sample) }
  }

  deinit { if isTemporary { _ = try? Program.tool("rm -rf", home) } }

  package static let threePeople = [
    "portraits/obama-office.jpg", "portraits/obama-speech.jpg", "portraits/biden.jpg", "portraits/hopper.jpg",
  ]

  @discardableResult
  package func add(_ sample: String, as name: String? = nil) throws -> BytePath {
    let target = photos / (name.map { BytePath($0) } ?? BytePath(sample).name)
    try target.write((Checkout.samples / sample).contents())
    return target
  }

  package var configuration: AnalyzerConfiguration { AnalyzerConfiguration(environment: Environment(variables)) }

  package func analyzer(exactSearchLimit: Int? = nil) throws -> FaceGroupAnalyzer {
    var configuration = configuration
    configuration.exactSearchLimit = exactSearchLimit ?? configuration.exactSearchLimit
    try FileSystem.makeDirectory(data / "analysis")
    return try FaceGroupAnalyzer(workingDirectory: (data / "analysis").fileURL, configuration: configuration)
  }

  package var libraryOptions: PhotoLibrary.Options {
    var options = PhotoLibrary.Options(environment: Environment(variables))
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

  package func start(_ words: [String]) throws -> Program {
    try Program(["\(Checkout.binary)"] + words, environment: variables)
  }

  @discardableResult
  package func likeness(_ words: any CustomStringConvertible...) throws -> Program.Result {
    try start(words.map(\.description)).wait()
  }

  /// The files of the data directory that hold these bytes.
  package func dataFiles(containing needle: some Sequence<UInt8>) throws -> [BytePath] {
    try data.filesBelow().filter { try Data($0.contents()).range(of: Data(needle)) != nil }
  }
}

extension PhotoLibrary {
  /// The leftmost face in the file of this name.
  package func face(in file: String) async throws -> Face {
    guard let face = try await allFaces(of: nil).first(where: { $0.item.path.name == BytePath(file) }) else {
      throw Problem("no face in \(file)")
    }
    return face
  }

  package func findFiles(_ text: String) async throws -> [FileDetails] { try await files(matching: query(text)) }
  package func find(_ text: String) async throws -> [Item] { try await findFiles(text).map(\.item) }

  package func personID(in file: String) async throws -> PersonID {
    guard let person = try await face(in: file).person else { throw Problem("the face in \(file) has no person") }
    return person
  }

  package func correct(_ correction: Correction) async throws {
    try await apply(correction)
    try await backUp()
    try await regroup()
  }
}

extension AsyncSequence {
  package func all() async throws -> [Element] { try await reduce(into: []) { $0.append($1) } }
}
