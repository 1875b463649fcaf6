import BaseTestSupport
import Basics
import Platform
import Testing

struct DownloadTests {
  @Test func aFileThatCannotFitIsNeverAskedFor() throws {
    let sandbox = try Sandbox()
    let server = try ModelServer(serving: Checkout.models)
    let download = Download(server.endpoint(.plain), size: 1 << 60, checksum: "")
    let error = #expect(throws: Problem.self) {
      try download.run(to: sandbox.home / "huge", cancellation: Cancellation()) { _ in }
    }
    #expect(error?.description.contains("is free") == true)
    #expect(server.requests.isEmpty && !FileSystem.exists(sandbox.home / "huge.part"))
  }
}
