import Basics
import Database
import Dispatch
import Media
import MediaAnalysis
import Model
import Platform
import Synchronization
import TestSupport
import Testing

@testable import Analyses
@testable import Decisions
@testable import Library
@testable import Metadata

struct ScanAndWipeTests {
  @Test func aNameReturnsToTheSameFacesAfterAWipe() async throws {
    let sandbox = try Sandbox(samples: Sandbox.threePeople)
    let library = try await sandbox.scannedLibrary()
    let id = try await library.personID(in: "obama-office.jpg")
    try await library.correct(.name(person: id, "Barack"))
    try await library.wipe(everything: false)
    #expect(try await !library.hasAgreed())

    try FileSystem.move(sandbox.photos / "obama-office.jpg", to: sandbox.photos / "moved.jpg")
    try sandbox.add("portraits/obama-standing.jpg")
    let again = try await sandbox.scannedLibrary()
    #expect(try await again.resolve("Barack") == id)
    #expect(
      try await again.allFaces(of: id).map(\.item.path.name.description) == [
        "moved.jpg", "obama-speech.jpg", "obama-standing.jpg",
      ])
  }

  @Test func aWipeLeavesNoTrace() async throws {
    let sandbox = try Sandbox(samples: Sandbox.threePeople)
    let library = try await sandbox.scannedLibrary()
    try await library.correct(.name(person: library.personID(in: "hopper.jpg"), "Admiral Hopper"))
    let vector = try Program.tool(
      "sqlite3", sandbox.data / "analysis/faces.sqlite", ["SELECT hex(vector) FROM face LIMIT 1"]
    ).output.trimmed
    let vectorBytes = Array(vector).chunks(of: 2).compactMap { UInt8(String($0), radix: 16) }
    let traces = [Array(vectorBytes.prefix(32)), Array("JFIF".utf8)]
    for trace in traces { #expect(try sandbox.dataFiles(containing: trace) != []) }

    try await library.wipe(everything: false)
    #expect(try await library.allPeople().isEmpty)
    for trace in traces { #expect(try sandbox.dataFiles(containing: trace) == []) }
    #expect(try (sandbox.data / "analysis").filesBelow() + (sandbox.data / "cache").filesBelow() == [])
    #expect(try sandbox.dataFiles(containing: "Admiral".utf8) != [])
    try await library.wipe(everything: true)
    #expect(try sandbox.data.filesBelow() == [])
    #expect(try FileStatus(sandbox.data).permissions == 0o700)
  }

  @Test func thePrivacyPageListsEveryFileOfTheDataDirectory() async throws {
    let sandbox = try Sandbox(samples: ["portraits/hopper.jpg", "videos/visit.mp4"])
    await (try sandbox.scannedLibrary()).close()
    let files = try sandbox.data.filesBelow() + DataDirectory(root: sandbox.data).looseFiles
    let page = try (Checkout.root / "docs/privacy.md").text()
    let names = files.map { "\($0)".dropFirst("\(sandbox.data)/".count).replacing(/\d+-\d+-\d+/, with: "DATE") }
    #expect(names.count > 8 && names.filter { !page.contains("`\($0)`") } == [])
  }

  @Test func aCancelledScanHasShownPeopleAndGoesOnWhereItStopped() async throws {
    let sandbox = try Sandbox()
    let portrait = try Photo(path: Checkout.samples / "portraits/hopper.jpg").decode(longSide: 300)
    let count = 400
    for index in 0..<count {
      try (sandbox.photos / "\(index).jpg").write(
        portrait.limited(toLongSide: 200 + index / 20).jpeg(quality: 70 + index % 20))
    }
    let library = sandbox.library()
    try await library.addFolders([sandbox.photos])
    try await library.agree()
    let scan = Task { try await library.scan() }
    try await eventually("people during the scan") { try await !library.allPeople().isEmpty }
    scan.cancel()
    await #expect(throws: CancellationError.self) { try await scan.value }
    // The stop may come between a photo's stores, and a photo that any of them lacks is decoded again.
    var holdings: [Set<AssetID>] = []
    for analysis in try await library.analyses.thoseOn() where analysis.kinds.contains(.photo) {
      holdings.append(Set(try await analysis.storedAssets()))
    }
    let finished = holdings[0].count { asset in holdings.allSatisfy { $0.contains(asset) } }
    #expect(finished > 0 && finished < count)
    let decoded = try await library.scan()
    #expect(decoded == count - finished)
    #expect(try await library.allPeople().map(\.photos) == [count])
  }

  @Test func aPhotoThatWasStoppedBetweenItsStoresIsFinishedByTheNextScan() async throws {
    let sandbox = try Sandbox(samples: ["portraits/hopper.jpg"])
    let directory = DataDirectory(root: sandbox.data)
    let decoded = Recorder<Asset>()
    let mayStore = DispatchSemaphore(value: 0)
    var pausing = BrightnessAnalysis(in: directory)
    pausing.disturb = { asset in
      decoded.add(asset)
      mayStore.wait()
      mayStore.signal()
    }
    let library = PhotoLibrary(options: sandbox.libraryOptions) { [pausing] _ in [pausing] }
    try await library.addFolders([sandbox.photos])
    try await library.agree()
    let faces = try #require(await library.analyses.first { $0.id == FaceAnalysis.id })
    let thumbnails = ThumbnailStore(directory: directory)
    // This creates the store.
    try await thumbnails.remove([])

    let scan = Task { try await library.scan() }
    try await eventually("the decode") { !decoded.all.isEmpty }
    // While another process writes to the thumbnails, the scan stores the faces and then waits.
    let writer = try await SQLiteShell(directory.cache / "thumbnails.sqlite", running: "BEGIN IMMEDIATE")
    mayStore.signal()
    try await eventually("the stored faces") { try await !faces.storedAssets().isEmpty }
    scan.cancel()
    await #expect(throws: CancellationError.self) { try await scan.value }
    writer.kill()
    #expect(try await thumbnails.allAssets() == [])

    #expect(try await [library.scan(), library.scan()] == [1, 0])
    #expect(try await thumbnails.allAssets().count == 1)
    #expect(try await library.summary().faces == 1)
  }
}
