import Basics
import Library
import Platform
import TestSupport
import Testing

struct WatchingTests {
  @Test(arguments: ["photos", "photos/2019/nas"])
  func aNetworkMountAtAnyDepthMustBePolled(mount: String) async throws {
    let sandbox = try Sandbox()
    try sandbox.add("things/coffee.jpg", as: "2019/nas/deep/coffee.jpg")
    let library = try await sandbox.scannedLibrary()
    let remote = sandbox.home / mount
    #expect(try await library.watchFolders(with: DirectoryWatcher()))
    #expect(try await !library.watchFolders(with: DirectoryWatcher()) { $0.isWithin(remote) })
  }
}
