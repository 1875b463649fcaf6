import Basics
import Library
import TestSupport
import Testing

struct BundleTests {
  let sandbox: Sandbox

  init() throws { sandbox = try Sandbox() }

  func listed(in library: PhotoLibrary) async throws -> [String] {
    try await library.find("").map(\.path.name.description).sorted()
  }

  @Test func onlyTheOriginalsOfAnotherProgramsLibraryCount() async throws {
    let paths = [
      "Photos Library.photoslibrary/originals/A/new.jpeg", "Old.photolibrary/Masters/2009/old.jpg",
      "Photos Library.photoslibrary/resources/derivatives/masters/A/preview.jpeg",
      "Old.photolibrary/Thumbnails/2009/small.jpg", "iPhoto Library/Data/2005/tiny.jpg",
      "Catalog Previews.lrdata/A/A000/abc_320",
    ]
    try await sandbox.plant(paths.map { SyntheticPhoto($0, []) })
    #expect(try await listed(in: sandbox.scannedLibrary()) == ["new.jpeg", "old.jpg"])
  }
}
