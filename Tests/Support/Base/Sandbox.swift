import Basics
import Foundation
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
      "LIKENESS_DATA_DIR": "\(home)/data", "LIKENESS_TEXT_LANGUAGES": "eng",
      // The tests share their compiled models, as a user's libraries do.
      "XDG_CACHE_HOME": "\(Checkout.root)/.build/test-cache",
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

extension AsyncSequence {
  package func all() async throws -> [Element] { try await reduce(into: []) { $0.append($1) } }
}
