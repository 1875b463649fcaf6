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

  @Test(arguments: [
    ("PXL_1.MP.jpg", "PXL_1.MP", 6.0), ("PXL_1.MP~2.jpg", "PXL_1.MP~2", 1), ("PXL_1.MP(1).jpg", "PXL_1(1).MP", 1),
    ("MVIMG_1.jpg", "MVIMG_1.MP", 1), ("PXL_1.MP.jpg", "PXL_1.mp4", 1),
    ("A0000000-0000-4000-8000-000000000001.jpeg", "A0000000-0000-4000-8000-000000000001_3.mov", 1),
  ])
  func aMotionPhotoAndItsVideoAreOneItem(photo: String, video: String, seconds: Double) async throws {
    try await addMotionPhoto(photo, video: video, seconds: seconds)
    #expect(try await listed(in: sandbox.scannedLibrary()) == [photo])
  }

  @Test func aPairThatAnEarlierReaderMissedIsJoined() async throws {
    try await addMotionPhoto("PXL_1.MP.jpg", video: "PXL_1.MP", seconds: 1)
    await (try sandbox.scannedLibrary()).close()
    let earlier = "UPDATE state SET reader_version = 1; UPDATE file SET role = 'unknown' WHERE role = 'video'"
    try Program.tool("sqlite3", sandbox.data / "cache/catalog.sqlite", [earlier])
    #expect(try await listed(in: sandbox.scannedLibrary()) == ["PXL_1.MP.jpg"])
  }

  func addMotionPhoto(_ photo: String, video: String, seconds: Double) async throws {
    try await sandbox.photo(photo, "DateTimeOriginal=2019:06:21 12:00:01")
    try Program.tool(
      "ffmpeg -v error -f lavfi -i color=s=32x32:d=\(seconds) -metadata creation_time=2019-06-21T10:00:01Z -f mp4",
      sandbox.photos / video)
  }
}
