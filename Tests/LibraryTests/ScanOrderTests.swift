import Basics
import Library
import Media
import Model
import Platform
import TestSupport
import Testing

/// What the user has while a scan still runs.
struct ScanOrderTests {
  let sandbox: Sandbox

  init() throws { sandbox = try Sandbox() }

  /// Its name dates it, and its length tells its decode from the others.
  @discardableResult
  func addPhoto(year: Int) throws -> (path: BytePath, size: Int) {
    let bytes = try Bitmap(width: 32, height: year - 1700).jpeg() + repeatElement(0, count: year * 40)
    let path = sandbox.photos / "IMG_\(year)0601_120000.jpg"
    try path.write(bytes)
    return (path, bytes.count)
  }

  func log(ofScan words: String...) throws -> [Substring] {
    try sandbox.likeness(faults: ["LOG_OPEN": 1], ["scan", "\(sandbox.photos)", "--yes"] + words).errors
      .split(separator: "\n")
  }

  @Test func theNewestPhotosAreDecodedFirstWhateverTheirFilesTimes() throws {
    let sizes = try (1990...2020).reversed().map { try addPhoto(year: $0).size }
    let places = try log(ofScan: "-j", "1").compactMap { line in sizes.firstIndex { line == "decode \($0)" } }
    #expect(places.sorted() == Array(sizes.indices))
    // Four are fetched at once, and one whose read is slow is overtaken.
    #expect(zip(places, 0...).hasOnly { $0 <= $1 + 3 }, "\(places)")
  }

  @Test func aJPEGWithSmallFacesIsDecodedOnce() throws {
    let path = try sandbox.convert("portraits/hopper.jpg", to: "a.jpg", "-vf scale=240:-2,pad=4032:3024:900:900 -q:v 2")
    let size = try FileStatus(path).size
    #expect(try log(ofScan: "-j", "1").count { $0 == "decode \(size)" } == 1)
    #expect(try sandbox.likeness("scan").output.contains("with 1 face"))
  }

  @Test func datesThumbnailsAndPeopleAreThereWhileADecodeIsStuck() async throws {
    for year in 1800..<2020 { try addPhoto(year: year) }
    for (sample, day) in zip(Sandbox.threePeople, 1...) { try sandbox.add(sample, as: "IMG_2021060\(day)_120000.jpg") }
    // The scan comes to this one last, and never gets past it.
    let stuck = try addPhoto(year: 1799)
    let faults: [String: any CustomStringConvertible] = ["JPEG_SIZE": stuck.size, "HANG": 1]
    let scan = try sandbox.start(faults: faults, ["scan", "\(sandbox.photos)", "--yes", "-j", "2"])
    defer {
      scan.signal(9)
      _ = try? scan.wait()
    }
    let library = sandbox.library()
    try await eventually("every photo and a person") {
      let summary = try await library.summary()
      return summary.people > 0 && summary.photos == 225
    }
    let item = try #require(try await library.find("").first { $0.path == stuck.path })
    #expect(try await library.picture(.thumbnail(item: item.id), size: PixelSize(side: 20)).width == 20)
    #expect(try await library.find("2019").count == 1)
    let person = try #require(try await library.allFaces(of: nil).compactMap(\.person).first)
    #expect(try sandbox.likeness("name", person, "Anna").status == 0)
    #expect(try await library.find("Anna").count > 0)
  }

  @Test func oneBarCoversPhotosAndVideosAndNeverGoesBack() async throws {
    for year in 2000..<2010 { try addPhoto(year: year) }
    try sandbox.film("a.mp4", seconds: 6, Sandbox.table)
    let library = sandbox.library()
    try await library.addFolders([sandbox.photos])
    try await library.agree()
    let reports = Recorder<ScanProgress>()
    try await library.scan(report: reports.add)
    let analyzing = reports.all.filter { $0.phase.text == "Finding faces" || $0.phase == .watchingVideos }
    let fractions = analyzing.compactMap(\.fraction)
    #expect(fractions == fractions.sorted() && fractions.last ?? 0 > 0.999)
    let lastOfPhotos = try #require(analyzing.last { $0.phase != .watchingVideos })
    #expect(lastOfPhotos.label == "Finding faces 10/10" && lastOfPhotos.fraction ?? 1 < 0.8)
    #expect(analyzing.last?.label == "Watching videos 1/1")
  }

  @Test func aVideoThatWaitsShowsItsFirstFrameUnlessItFadesIn() async throws {
    try sandbox.film("cut.mp4", seconds: 8, "smptebars=s=64x48,negate=enable='gt(t,1)'")
    try sandbox.film("fade.mp4", seconds: 8, "smptebars=s=64x48,fade=in:d=1")
    let library = sandbox.library()
    try await library.addFolders([sandbox.photos])
    try await library.scan()
    var pictures: [Bitmap] = []
    for video in try await library.find("") {
      pictures.append(try await library.picture(.preview(item: video.id), size: PixelSize(side: 64)))
    }
    #expect(pictures[0].difference(from: pictures[1]) < 5 && pictures[0].meanValue > 50)
  }
}
