import Basics
import Foundation
import Platform

package enum Checkout {
  package static let root = BytePath(#filePath).parent.parent.parent.parent
  /// Twelve photos of the sample library, and a made-up video whose highlights are known. The fixtures were made of them.
  package static let samples = root / "Tests/Fixtures/samples"
  /// A filmed lecture, which `scripts/test-lecture` fetches.
  package static let lecture = root / ".deps/lecture.mp4"
  package static let models = Environment.current.path("LIKENESS_MODELS") ?? root / ".deps/test-models"
  package static let runtime =
    Environment.current.path("LIKENESS_OPENVINO") ?? Environment.current.dataHome / "likeness-runtime/openvino"
  /// The program that was built along with the running tests.
  package static let binary = Environment.executable.parent / "likeness"
}

extension BytePath {
  package var fileURL: URL { URL(fileURLWithPath: description) }
  package func contents() throws -> [UInt8] { try File(reading: self).readAll(limit: .max) }
  package func text() throws -> String { String(decoding: try contents(), as: UTF8.self) }

  package func write(_ bytes: some Sequence<UInt8>) throws {
    try FileSystem.makeDirectory(parent)
    try PendingFile.write(Array(bytes), to: self)
  }

  /// Every file below this directory.
  package func filesBelow() throws -> [BytePath] {
    try FileSystem.list(self).flatMap {
      $0.status.kind == .directory ? try (self / $0.name).filesBelow() : [self / $0.name]
    }.sorted()
  }
}

/// Waits for something that another process or task does. The limit only ends a test that has already failed.
package func eventually(_ what: @autoclosure () -> String, _ holds: () async throws -> Bool) async throws {
  let deadline = ContinuousClock.now + .seconds(60)
  while try await !holds() {
    guard .now < deadline else { throw Problem("gave up waiting for \(what())") }
    try await Task.sleep(for: .milliseconds(15))
  }
}
