import Basics
import Library
import Media
import Model
import Platform
import TestSupport
import Testing

struct ExportTests {
  static let position = ["GPSLatitude=33.8568", "GPSLatitudeRef=S", "GPSLongitude=151.2153", "GPSLongitudeRef=E"]
  let sandbox: Sandbox
  var out: BytePath { sandbox.home / "out" }

  init() throws { sandbox = try Sandbox() }

  func names() throws -> [String] { try out.filesBelow().map(\.name.description) }

  func read(_ name: String, _ tags: String) throws -> String {
    try Program.tool("exiftool -s3 -n -ee", tags, out / name).output.trimmed.replacing("\n", with: " / ")
  }

  @Test func originalsArriveWholeAndNoNameCollides() async throws {
    let first = try await sandbox.photo("a/IMG_1.jpg", "DateTimeOriginal=2019:06:21 10:00:01")
    let second = try await sandbox.photo("b/img_1.JPG")
    try sandbox.takeout("b/img_1.JPG.json", taken: 1_600_000_123)
    try (sandbox.photos / "z/twin.jpg").write(first.contents())
    try (out / "IMG_1.jpg").write("mine".utf8)
    try await sandbox.scan()
    #expect(try sandbox.likeness("export", "-o", out).output == "Exported 2 files to \(out)\n")
    #expect(try names() == ["IMG_1-2.jpg", "IMG_1.jpg", "img_1-3.JPG", "img_1-3.JPG.xmp"])
    #expect(
      try out.filesBelow().prefix(3).map { try $0.contents() } == [
        first.contents(), Array("mine".utf8), second.contents(),
      ])
    #expect(try FileStatus(out / "img_1-3.JPG").modified == 1_600_000_123_000_000_000)
  }

  @Test func aJPEGIsUprightInSRGBAndDatedAndIsNeverEnlarged() async throws {
    let profile = sandbox.home / "p3.icc"
    try profile.write(ColourProfile.profile(primaries: 12))
    let tags = ["Orientation#=6", "ICC_Profile<=\(profile)", "DateTimeOriginal=2019:06:21 10:00:01"] + Self.position
    let photo = try sandbox.retouch("things/coffee.jpg", as: "cup.jpeg", "scale=600:400", tags: tags)
    try await sandbox.photo("tiny.jpg")
    try await sandbox.scan()
    try sandbox.likeness("date", photo, "--shift=+1y")
    try sandbox.likeness("export", "-o", out, "--size", 300, "--location")
    #expect(
      try read("cup.jpg", "-ImageSize -Orientation -ColorSpace -DateTimeOriginal -ProfileDescription")
        == "200 300 / 1 / 1 / 2020:06:21 10:00:01")
    #expect(try read("cup.jpg", "-Composite:GPSPosition") == "-33.8568 151.2153")
    #expect(try read("cup.jpg", "-validate -warning") == "0 0 0")
    #expect(try read("tiny.jpg", "-ImageSize -DateTimeOriginal") == "16 12")
    #expect(try FileStatus(out / "cup.jpg").modified == 1_592_733_601_000_000_000)
    let size = PixelSize(width: 4, height: 6)
    let shown = try [photo, out / "cup.jpg"].map {
      try Photo.decode($0, longSide: 300, cancellation: Cancellation()).resampled(to: size)
    }
    #expect(zip(shown[0].pixels, shown[1].pixels).hasOnly { abs(Int($0) - Int($1)) <= 3 })
  }

  @Test(arguments: [["--no-location"], ["--jpeg"]]) func noFileKeepsItsPosition(flags: [String]) async throws {
    let tags =
      Self.position + [
        "XMP:GPSLatitude=33.8568", "IPTC:City=Sydney", "GPSDestLatitude=33.8568", "Orientation#=6",
        "DateTimeOriginal=2019:06:21 10:00:01",
      ]
    let photo = try sandbox.retouch("things/coffee.jpg", as: "cup.jpg", tags: tags)
    try photo.write(photo.contents() + "a motion photo's video, with Sydney in it".utf8)
    try Program.tool("heif-enc", Checkout.samples / "things/rocket.jpg", "-o", sandbox.photos / "rocket.heic")
    try sandbox.tag("rocket.heic", Self.position)
    try sandbox.video("walk.mov", "location=-33.8568+151.2153/", "creation_time=2019-06-21T10:00:01Z")
    try await sandbox.scan()
    #expect(try sandbox.likeness("find", "place:australia").output.split(separator: "\n").count == 3)
    let result = try sandbox.start(["export", "-o", "\(out)"] + flags).wait()
    #expect(result.output.contains(flags != ["--jpeg"] ? "2 were converted" : "1 was converted"))
    #expect(try names() == ["cup.jpg", "rocket.jpg", "walk.mp4"])
    for name in try names() {
      #expect(try read(name, "-*GPS* -*Location* -City") == "" && !(out / name).text().contains("Sydney"), "\(name)")
    }
    #expect(
      try [read("cup.jpg", "-DateTimeOriginal"), read("walk.mp4", "-CreateDate")].unique == ["2019:06:21 10:00:01"])
    let pictures = try [photo, out / "cup.jpg"].map { try Photo(path: $0) }
    #expect(
      pictures[0].size == pictures[1].size && (pictures[0].contentID == pictures[1].contentID) == (flags != ["--jpeg"]))
  }

  @Test func aZipHoldsTheFirstMatchesUnderNamesThatOpenAnywhere() async throws {
    for (stars, name) in ["left out.jpg", "a/Zoë 日本.jpg", "b/zoë 日本.jpg", #"..\a:b.jpg"#].enumerated() {
      try await sandbox.photo(stars == 3 ? "x" + name : name, "XMP:Rating=\(stars + 1)")
    }
    try await sandbox.scan()
    sandbox.variables["LANG"] = "C"
    let zip = out / "new/For Oma.ZIP"
    #expect(try sandbox.likeness("export", "-o", zip, "--sort", "best", "--limit", 3).status == 0)
    let list =
      "import sys, zipfile; z = zipfile.ZipFile(sys.argv[1]); assert not z.testzip(); print(ascii(z.namelist()))"
    #expect(
      try Program.tool("python3 -c", [list], zip).output.trimmed
        == #"['x.._a_b.jpg', 'zo\xeb \u65e5\u672c.jpg', 'Zo\xeb \u65e5\u672c-2.jpg']"#)
    // A reader of a stream needs deflated data wherever bit 3 says that the length comes after the data.
    let streamable = """
      import sys, zipfile
      print(all(e.compress_type == 8 or not e.flag_bits & 8 for e in zipfile.ZipFile(sys.argv[1]).infolist()))
      """
    #expect(try Program.tool("python3 -c", [streamable], zip).output == "True\n")
    let before = try zip.contents()
    let again = try sandbox.likeness("export", "-o", zip, "--yes")
    #expect(try again.status == 1 && again.errors.contains("exists already") && zip.contents() == before)
  }

  @Test func aFileThatIsGoneIsListedAndAMistakeWritesNothing() async throws {
    let gone = try await sandbox.photo("gone.jpg")
    try await sandbox.photo("here.jpg")
    try await sandbox.scan()
    try FileSystem.remove(gone)
    for words in [["nothing"], ["gone"], ["--size", "0"], ["--size", "large"]] {
      #expect(try sandbox.start(["export", "-o", "\(out).zip"] + words).wait().status != 0, "\(words)")
    }
    #expect(try sandbox.likeness("export", "-o", sandbox.data / "cache").errors.contains("Likeness's own"))
    #expect(!FileSystem.exists(out + ".zip"))
    let result = try sandbox.likeness("export", "-o", out)
    #expect(try result.status == 0 && result.errors.contains("\(gone): No such file") && names() == ["here.jpg"])
  }

  @Test(arguments: ["out", "out/all.zip"]) func anExportShowsProgressAndCanBeStopped(target: String) async throws {
    try await sandbox.plant((1...20).map { SyntheticPhoto("\($0).jpg", []) })
    var options = sandbox.libraryOptions
    options.jobs = 2
    await (try sandbox.scannedLibrary()).close()
    let library = PhotoLibrary(options: options)
    let export = PhotoExport(.listing(Listing()), to: sandbox.home / target)
    let (started, start) = AsyncStream.makeStream(of: Task<ExportOutcome, any Error>.self)
    let task = Task {
      let own = await started.first { _ in true }
      return try await library.exportPhotos(export) { if $0.done == 4 && $0.total == 20 { own?.cancel() } }
    }
    start.yield(task)
    await #expect(throws: (any Error).self) { try await task.value }
    #expect(try names().count == (export.isZip ? 0 : 4))
  }

  @Test(arguments: ["png", "gif", "webp"]) func withoutItsPositionAFileHoldsOnlyWhatDrawsIt(ending: String) async throws
  {
    let photo = try sandbox.convert("things/rocket.jpg", to: "a." + ending, "-vf scale=64:48")
    let texts = [
      "png": ["PNG:Comment=Elm Street", "IPTC:City=Elm Street"], "gif": ["Comment=Elm Street"],
      "webp": ["GPSAreaInformation=Elm Street"],
    ]
    try sandbox.tag("a." + ending, texts[ending, default: []] + ["XMP:Location=Elm Street"])
    try photo.write(photo.contents() + "Elm Street".utf8)
    try await sandbox.scan()
    try sandbox.likeness("export", "-o", out, "--no-location")
    #expect(try !(out / photo.name).text().contains("Elm"))
    let pictures = try [photo, out / photo.name].map {
      try Photo.decode($0, longSide: 64, cancellation: Cancellation())
    }
    #expect(pictures[0].pixels == pictures[1].pixels)
  }

  @Test func discardsStayOutUnlessTheQueryAsksForThem() async throws {
    try await sandbox.photo("kept.jpg")
    let bad = try await sandbox.photo("bad.jpg")
    try sandbox.video("bad.mp4")
    try await sandbox.scan()
    try sandbox.likeness("discard", bad, sandbox.photos / "bad.mp4")
    #expect(try sandbox.likeness("export", "-o", out, "--limit", 1).status == 0 && names() == ["kept.jpg"])
    #expect(try sandbox.likeness("export", "bad", "-o", out).errors.contains("nothing to export; 2 are discarded"))
    for named in [[], ["\(sandbox.photos)/bad.mp4"]] {
      #expect(try sandbox.start(["reel", "-o", "\(out).mp4"] + named).wait().errors.contains("1 video is discarded"))
    }
    #expect(
      try sandbox.likeness("export", "is:discarded", "is:photo", "-o", out).status == 0
        && names() == ["bad.jpg", "kept.jpg"])

    let browser = try await KeyScript(sandbox)
    try await browser.press("2 P")
    for key in ["right", "right", "left"] {
      try await browser.press(key)
      #expect(browser.screen.contains("Every 5 s") && !browser.screen.contains("discarded"))
    }
    try await browser.press("esc")
    try await browser.type("/bad")
    try await browser.press("enter P")
    #expect(browser.screen.contains("All of these are discarded"))
  }

  @Test(arguments: ["not beech", "not tag:beech", "not (beach or beech)", "not in:privat3", "not album:none"])
  func anExportWhoseExcludedWordMatchesNothingIsRefused(query: String) async throws {
    try await sandbox.photo("private/a.jpg", "Subject=beach")
    try await sandbox.photo("b.jpg")
    try await sandbox.scan()
    let result = try sandbox.likeness("export", query, "-o", out)
    #expect(result.status == 1 && result.errors.contains("after “not” matches nothing") && !FileSystem.exists(out))
    var listing = Listing()
    listing.query = try await sandbox.library().query(query)
    await #expect(throws: Problem.self) {
      try await sandbox.library().exportPhotos(PhotoExport(.listing(listing), to: out))
    }
    #expect(try sandbox.likeness("export", "not", "beach", "-o", out).status == 0 && names() == ["b.jpg"])
  }

  @Test func bothHalvesOfAPairGoOutUnderOneName() async throws {
    let time = "DateTimeOriginal=2019:06:21 10:00:01"
    try await (sandbox.photos / "bare/x.jpg").write(sandbox.photo("x.jpg", time).contents())
    try sandbox.video("x.mov", "creation_time=2019-06-21T10:00:01Z", "location=-33.8568+151.2153/")
    let photo = try sandbox.retouch("things/coffee.jpg", as: "y.jpg", "scale=300:200")
    try sandbox.addRawFile("y.dng", showing: photo)
    try (out / "x.mov").write("mine".utf8)
    try await sandbox.scan()
    #expect(try sandbox.likeness("export", "-o", out).output.contains("Exported 4 files"))
    #expect(try names() == ["x-2.jpg", "x-2.mov", "x.mov", "y.dng", "y.jpg"])

    try Program.tool("rm -r", out)
    _ = try await sandbox.library().copyFiles(CopyOrder(.files([photo]), into: out, asLinks: false))
    #expect(try names() == ["y.dng", "y.jpg"])

    try Program.tool("rm -r", out)
    #expect(try sandbox.likeness("export", "-o", out, "--no-location").output.contains("1 RAW file is left out"))
    #expect(try names() == ["x.jpg", "x.mp4", "y.jpg"] && read("x.mp4", "-*GPS* -*Location*") == "")
  }

  @Test func anOriginalTakesItsCorrectedDateAndItsSidecarsWordsAlongButNoAddress() async throws {
    let scan = try await sandbox.photo("scan.jpg", "DateTimeOriginal=2019:06:21 10:00:01")
    try await sandbox.photo("plain.jpg", "XMP:Description=Its own")
    try sandbox.tag(
      "scan.jpg.xmp",
      [
        "Description=Oma <3", "HierarchicalSubject=Family|Oma", "City=Sydney", "GPSLatitude=-33.8568",
        "GPSLongitude=151.2153",
      ])
    try await sandbox.scan()
    try sandbox.likeness("date", scan, "--set", "1948-06")
    try sandbox.likeness("export", "-o", out)
    #expect(try names() == ["plain.jpg", "scan.jpg", "scan.jpg.xmp"] && read("scan.jpg.xmp", "-*GPS* -City") == "")
    let receiver = try Sandbox()
    try sandbox.likeness("export", "-o", receiver.photos, "--location")
    let received = try #require(try await receiver.scannedLibrary().detailsByName()["scan.jpg"])
    #expect(
      received.item.taken?.date == "1948-06"
        && received.words == FileWords(caption: "Oma <3", keywords: [["Family", "Oma"]]))
    #expect(abs(try #require(received.coordinate).latitude + 33.8568) < 1e-6)
  }

  @Test func aClipCarriesTheDateOfItsFirstFrameAsTheUserCorrectedIt() async throws {
    let video = sandbox.photos / "v.mp4"
    try sandbox.video("v.mp4", seconds: 4, "creation_time=2018-07-14T10:00:59Z")
    let receiver = try Sandbox()
    try sandbox.likeness("clip", video, "--from", 2, "--to", 3, "-o", receiver.photos / "own.mp4")
    try await sandbox.scan()
    for (name, date) in [("old", "1965-03-02 14:30"), ("year", "1971")] {
      try sandbox.likeness("date", video, "--set", date)
      try sandbox.likeness(
        "clip", video, "--from", 1, "--to", 2 + name.count / 4, "-o", receiver.photos / "\(name).mp4")
    }
    #expect(
      try await receiver.scannedLibrary().datesByName() == [
        "own.mp4": "2018-07-14 10:01 video", "old.mp4": "1965-03-02 14:30 video", "year.mp4": "1971 video",
      ])
  }

  @Test(arguments: ["not tag:secret", "not in:private"]) func whatIsExcludedGoesOutInNoCopy(query: String) async throws
  {
    try await (sandbox.photos / "twin.jpg").write(sandbox.photo("private/a.jpg").contents())
    try sandbox.tag("private/a.xmp", ["Subject=secret"])
    try await sandbox.photo("b.jpg")
    try await sandbox.scan()
    #expect(try sandbox.likeness("export", query, "-o", out).status == 0 && names() == ["b.jpg"])
    #expect(try await sandbox.library().stems("not in:private") == "b")
  }
}
