import Basics
import Library
import Platform
import TestSupport
import Testing

struct DoctorTests {
  let sandbox: Sandbox
  let names: BytePath

  init() async throws {
    sandbox = try await FaultTests().named()
    names = sandbox.data / "names.sqlite"
  }

  /// Everything but the first page, so that the file still opens.
  func damage(_ path: BytePath) throws {
    let bytes = try path.contents()
    try path.write(bytes.prefix(8192) + repeatElement(0x55, count: bytes.count - 8192))
  }

  @Test func everyStoreOnTheDiskIsChecked() async throws {
    let stores = try sandbox.data.filesBelow().filter { $0.fileExtension == "sqlite" }
    #expect(stores.count == 7)
    #expect(await sandbox.library().checks().contains { $0.name == "faces" && $0.detail.contains("faces.sqlite") })
    let restore = try sandbox.saveData()
    #expect(await sandbox.library().checks().hasOnly { $0.verdict == .ok })
    for store in stores {
      try restore()
      try damage(store)
      let findings = await sandbox.library().checks().filter { $0.verdict != .ok }
      #expect(findings.count == 1 && findings.hasOnly { $0.detail.contains("\(store.name)") }, "\(store)")
    }
  }

  @Test(arguments: [false, true]) func namesThatAreEmptyOrGoneAreNotIntact(isGone: Bool) throws {
    try isGone ? FileSystem.remove(names) : names.write([])
    for _ in 0..<2 {
      let result = try sandbox.likeness("doctor")
      #expect(result.status == 1 && result.output.contains(/names +failed .* missing or empty. There is a backup/))
    }
  }

  @Test func theCodecsAreAsked() throws {
    let whole = try sandbox.likeness("doctor").output
    #expect(whole.contains(/codecs +ok +reads JPEG, .*HEIC, AVIF, .*H.264, HEVC, .*\(FFmpeg \S+, libheif 1\./))
    let bare = try sandbox.likeness(faults: ["NO_CODECS": 1], ["doctor"]).output
    #expect(bare.contains(/codecs +note +no decoder for HEIC, AVIF, .*H.264, HEVC, .* reads JPEG, .*camera RAW \(/))
  }

  @Test func aDataDirectoryOnTheNetworkGetsAWarning() throws {
    let result = try sandbox.likeness(faults: ["NFS": 1], ["doctor"])
    #expect(result.status == 0 && result.output.contains(/data directory +note .* one host only/))
  }
}
