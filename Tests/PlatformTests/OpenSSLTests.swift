import BaseTestSupport
import Basics
import Glibc
import Platform
import Testing

/// An app that uses the engine may exit while one of the engine's threads is still inside OpenSSL.
struct OpenSSLTests {
  @Test func itStaysUsableUntilTheEndOfAProcessThatHashed() async {
    await #expect(processExitsWith: .exitCode(usableAtTheEnd)) {
      hashAfterAllLaterExitHandlers()
      _ = sha256([])
    }
  }

  @Test func itStaysUsableUntilTheEndOfAProcessThatBeganADownload() async {
    await #expect(processExitsWith: .exitCode(usableAtTheEnd)) {
      hashAfterAllLaterExitHandlers()
      let sandbox = try Sandbox()
      let server = try ModelServer(serving: Checkout.models)
      let download = Download(server.endpoint(.plain) + "/missing", size: 1, checksum: "")
      try? download.run(to: sandbox.home / "missing", cancellation: Cancellation()) { _ in }
      try #require(server.requests.count == 1)
    }
  }
}

private let usableAtTheEnd: Int32 = 42

/// Exit handlers run in the reverse order of their registration.
private func hashAfterAllLaterExitHandlers() {
  atexit {
    let isRight = sha256(Array("abc".utf8)) == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
    _exit(isRight ? usableAtTheEnd : 1)
  }
}
