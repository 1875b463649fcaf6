import Basics
import Library
import Model
import TestSupport
import Testing

struct SizeQueryTests {
  @Test func filesAreFoundBySizeAndByHavingACopy() async throws {
    let sandbox = try Sandbox()
    let large = try sandbox.retouch("things/coffee.jpg", as: "large.jpg")
    try sandbox.retouch("things/coffee.jpg", as: "small.jpg", "scale=iw/2:ih/2")
    try await (sandbox.photos / "twin.jpg").write(sandbox.photo("tiny.jpg").contents())
    try await sandbox.photo("alone.jpg")
    let library = try await sandbox.scannedLibrary()
    #expect(try await library.stems("is:duplicate") == "large small tiny twin")
    #expect(try await library.stems("not is:duplicate") == "alone")
    #expect(try await library.stems("size:\(large.contents().count)..") == "large")
  }
}
