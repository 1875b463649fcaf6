import Basics
import Foundation
import Library
import Model
import Platform
import TestSupport
import Testing

struct DateSourceTests {
  let sandbox: Sandbox

  init() throws { sandbox = try Sandbox() }

  func dates(in zone: String = "UTC") async throws -> [String: String] {
    var options = sandbox.libraryOptions
    options.timeZone = try #require(TimeZone(identifier: zone))
    let library = PhotoLibrary(options: options)
    try await library.addFolders([sandbox.photos])
    try await library.scan()
    return try await library.datesByName()
  }

  @Test func eachSourceBeatsThoseAfterIt() async throws {
    let tags = [
      "EXIF:DateTimeOriginal=2002:02:02 10:00:00", "XMP:DateTimeOriginal=2003:03:03 10:00:00",
      "IPTC:DateCreated=2004:04:04",
    ]
    for rank in 0...5 {
      let name = "\(rank)-20060606_100000.jpg"
      try await sandbox.photo(name)
      try sandbox.tag(name, Array(tags.dropFirst(max(0, rank - 1))))
    }
    try sandbox.tag("0-20060606_100000.jpg.xmp", ["XMP-photoshop:DateCreated=2001:01:01 10:00:00"])
    try sandbox.takeout("4-20060606_100000.jpg.json", taken: 1_115_287_200)
    try await sandbox.photo("6.jpg")
    #expect(
      try await dates().sorted(on: \.key).map(\.value) == [
        "2001-01-01 10:00 sidecar", "2002-02-02 10:00 exif", "2003-03-03 10:00 xmp", "2004-04-04 iptc",
        "2005-05-05 10:00 takeout", "2006-06-06 10:00 name", "2020-09-13 12:26 disk",
      ])
  }

  @Test func aTimeOfEditingOrOfMakingASidecarIsNotWhenItWasTaken() async throws {
    try await sandbox.photo("edited.jpg", "EXIF:ModifyDate=2020:01:01 10:00:00", "XMP:CreateDate=2001:05:06 07:08:09")
    try await sandbox.photo("camera.jpg", "EXIF:DateTimeOriginal=2002:02:02 10:00:00")
    try sandbox.tag("camera.xmp", ["XMP:CreateDate=2024:01:01 10:00:00"])
    try await sandbox.photo("only-edited.jpg", "EXIF:ModifyDate=2020:01:01 10:00:00")
    #expect(
      try await dates() == [
        "edited.jpg": "2001-05-06 07:08 xmp", "camera.jpg": "2002-02-02 10:00 exif",
        "only-edited.jpg": "2020-01-01 10:00 exif",
      ])
  }

  @Test func theDateOfAnUnsetClockGivesWayToAnyButTheDisks() async throws {
    try await sandbox.photo("IMG_20190621_143000.jpg", "DateTimeOriginal=1970:01:01 01:00:00")
    try await sandbox.photo("future.jpg", "DateTimeOriginal=2165:01:01 10:00:00", "IPTC:DateCreated=2004:04:04")
    try await sandbox.photo("alone.jpg", "DateTimeOriginal=2165:01:01 10:00:00")
    for (name, time) in [("scan", "1970:01:01 00:00:00"), ("slip", "2165:01:01 10:00:00")] {
      try await sandbox.photo(name + ".jpg", "DateTimeOriginal=2002:02:02 10:00:00")
      try sandbox.tag(name + ".xmp", ["DateTimeOriginal=" + time])
    }
    #expect(
      try await dates() == [
        "IMG_20190621_143000.jpg": "2019-06-21 14:30 name", "future.jpg": "2004-04-04 iptc",
        "alone.jpg": "2165-01-01 10:00 exif", "scan.jpg": "1970-01-01 sidecar", "slip.jpg": "2002-02-02 10:00 exif",
      ])
  }

  @Test func aSidecarThatRepeatsEXIFInUTCCorrectsNothing() async throws {
    let cases = [
      ("z", "", "Z"), ("zero", "+02:00", "+00:00"), ("london", "", "+00:00"), ("moved", "+05:00", "Z"),
      ("minus", "", "-00:00"), ("bare", "+02:00", ""), ("shifted", "", ""),
    ]
    for (name, own, sidecars) in cases {
      try await sandbox.photo(name + ".jpg", "DateTimeOriginal=2015:06:21 10:00:00", "OffsetTimeOriginal=" + own)
      try sandbox.tag(name + ".xmp", ["DateTimeOriginal=2015:06:21 08:00:00" + sidecars])
    }
    #expect(
      try await dates() == [
        "z.jpg": "2015-06-21 10:00 exif", "zero.jpg": "2015-06-21 10:00 exif",
        "london.jpg": "2015-06-21 10:00 exif", "minus.jpg": "2015-06-21 10:00 exif",
        "bare.jpg": "2015-06-21 10:00 exif",
        "shifted.jpg": "2015-06-21 08:00 sidecar", "moved.jpg": "2015-06-21 08:00 sidecar",
      ])
  }

  @Test func aPartialDateIsNoMoreExactThanItIs() async throws {
    try await sandbox.photo("year.jpg", "XMP-photoshop:DateCreated=1948")
    try await sandbox.photo("month.jpg", "XMP-photoshop:DateCreated=1948:06")
    try await sandbox.photo("iptc.jpg", "IPTC:DateCreated#=19480000")
    try await sandbox.photo("exif.jpg", "EXIF:DateTimeOriginal#=1948:06:00 00:00:00")
    #expect(
      try await dates() == [
        "year.jpg": "1948 xmp", "month.jpg": "1948-06 xmp", "iptc.jpg": "1948 iptc", "exif.jpg": "1948-06 exif",
      ])
    let library = sandbox.library()
    #expect(try await library.stems("1948") == "exif iptc month year")
    #expect(try await library.stems("1948-06") == "exif month")
    #expect(try await library.stems("1948-01") == "")
  }

  @Test func aPNGHasItsDateInAChunkOrInText() async throws {
    for (name, tag) in [
      ("chunk.png", "EXIF:DateTimeOriginal=2001:02:03 04:05:06"), ("text.png", "PNG:CreationTime=2002:02:03 04:05:06"),
    ] {
      try sandbox.convert("things/coffee.jpg", to: name, "-vf scale=\(name.count):8")
      try sandbox.tag(name, [tag])
    }
    #expect(try await dates() == ["chunk.png": "2001-02-03 04:05 exif", "text.png": "2002-02-03 04:05 exif"])
  }

  @Test(arguments: ["UTC", "Asia/Tokyo"]) func aVideoLiesBesideThePhotosOfItsHour(home: String) async throws {
    let evening = "DateTimeOriginal=2019:12:31 20:00:00"
    try await sandbox.photo("stated/a.jpg", evening, "OffsetTimeOriginal=-08:00")
    try sandbox.video("stated/utc.mp4", "creation_time=2020-01-01T04:10:00Z")
    try sandbox.video("stated/local-as-utc.mp4", "creation_time=2019-12-31T20:05:00Z")
    try sandbox.video("placed.mp4", "creation_time=2018-07-01T10:00:00Z", "location=+41.8902+012.4922/")
    try sandbox.video(
      "apple.mov", "creation_time=2017-07-01T10:00:00Z", "com.apple.quicktime.creationdate=2017-07-01T06:00:00-0400")
    try sandbox.video("VID_20160701_153000.mp4", "creation_time=2016-07-01T10:00:00Z")
    try sandbox.video("samsung.mp4", "creation_time=2015-07-01T10:00:00Z", "com.samsung.android.utc_offset=-0300")
    #expect(
      try await dates(in: home) == [
        "a.jpg": "2019-12-31 20:00 exif", "utc.mp4": "2019-12-31 20:10 video",
        "local-as-utc.mp4": "2019-12-31 20:05 video", "placed.mp4": "2018-07-01 12:00 video",
        "apple.mov": "2017-07-01 06:00 video", "VID_20160701_153000.mp4": "2016-07-01 15:30 video",
        "samsung.mp4": "2015-07-01 07:00 video",
      ])
  }

  @Test func aVideoIsMovedOnlyOnceAPhotoShowsItsZone() async throws {
    try sandbox.video("v.mp4", "creation_time=2020-01-01T04:10:00Z")
    #expect(try await dates()["v.mp4"] == "2020-01-01 04:10 video")
    try await sandbox.photo("a.jpg", "DateTimeOriginal=2019:12:31 20:00:00")
    #expect(try await dates()["v.mp4"] == "2020-01-01 04:10 video")
    try sandbox.tag("a.jpg", ["OffsetTimeOriginal=-08:00"])
    #expect(try await dates()["v.mp4"] == "2019-12-31 20:10 video")
  }

  @Test func camcordersStampTheirStreams() async throws {
    // The mark of AVCHD, and two packs: a zone, the year and the month; the day and the time.
    let mark = "17ee8c60f84d11d98cd60800200c9a66+MDPM"
    let path = sandbox.photos / "a.mts"
    try Program.tool(
      "ffmpeg -v error -f lavfi -i color=s=64x64:d=1 -c:v libx264 -bsf:v h264_metadata=sei_user_data=\(mark)AAAAAAAAAAA",
      "-f mpegts", path)
    let packs: [UInt8] = [2, 0x18, 0x02, 0x20, 0x19, 0x04, 0x19, 0x24, 0x17, 0x30, 0x05]
    try path.write(path.contents().replacing("AAAAAAAAAAA".utf8, with: packs))
    try Program.tool(
      "ffmpeg -v error -f lavfi -i color=s=720x576:r=25:d=1 -pix_fmt yuv420p",
      "-metadata creation_time=2003-08-09T10:11:12Z", sandbox.photos / "b.dv")
    #expect(try await dates(in: "Asia/Tokyo") == ["a.mts": "2019-04-24 17:30 video", "b.dv": "2003-08-09 10:11 video"])
  }

  @Test func aCopyWithoutADateTakesAnothers() async throws {
    try (sandbox.photos / "copy.jpg").write(await sandbox.photo("IMG_20190621_143000.jpg").contents())
    #expect(try await dates()["copy.jpg"] == "2019-06-21 14:30 name")
  }

  @Test func eachCopyHasItsOwnDate() async throws {
    let path = try await sandbox.photo("a.jpg", "DateTimeOriginal=2020:01:01 10:00:00")
    try (sandbox.photos / "b.jpg").write(path.contents())
    try sandbox.tag("b.jpg.xmp", ["XMP:DateTimeOriginal=1987:06:05 10:00:00"])
    #expect(try await dates() == ["a.jpg": "2020-01-01 10:00 exif", "b.jpg": "1987-06-05 10:00 sidecar"])
    let library = sandbox.library()
    let item = try await library.item(at: path)
    #expect(try await library.read(CopiesRequest(item: item)).map(\.item.taken?.year) == [2020, 1987])
    #expect(
      try await library.read(SectionsRequest(listing: Listing())).map(\.key) == [
        .period(LocalTime(digits: 19_870_600_000_000))
      ])
    try FileSystem.remove(sandbox.photos / "b.jpg")
    try await library.scan()
    #expect(
      try await library.read(SectionsRequest(listing: Listing())).map(\.key) == [
        .period(LocalTime(digits: 20_200_100_000_000))
      ])
  }

  @Test func aVideoTakesItsDateAndCameraFromItsTHMFile() async throws {
    try sandbox.video("MVI_0001.mov")
    let still = try await sandbox.photo("still.jpg", "DateTimeOriginal=2006:07:08 09:10:11", "Model=PowerShot")
    try FileSystem.move(still, to: sandbox.photos / "MVI_0001.THM")
    #expect(try await dates() == ["MVI_0001.mov": "2006-07-08 09:10 thm"])
    #expect(try await sandbox.library().stems("camera:powershot") == "MVI_0001")
  }

  @Test func anActionCameraKeepsItsClockAndASidecarInUTCDoesNotMoveAVideo() async throws {
    try sandbox.addGoProVideo("gopro.mp4", firmware: "HD7.01.01.90.00")
    try sandbox.video("rome.mp4", "creation_time=2018-07-01T10:00:00Z", "location=+41.8902+012.4922/")
    try sandbox.tag("rome.mp4.xmp", ["DateTimeOriginal=2018:07:01 10:00:00Z"])
    #expect(try await dates() == ["gopro.mp4": "2019-11-18 15:45 video", "rome.mp4": "2018-07-01 12:00 video"])
  }

  @Test func nothingIsTakenAfterItsUpload() async throws {
    let upload = #"{"creationTime": {"timestamp": "1425816000"}, "photoTakenTime": {"timestamp": "1425816000"}}"#
    try await sandbox.photo("saved.jpg", "XMP:CreateDate=2019:11:02 18:00:00")
    try await sandbox.photo("clock.jpg", "DateTimeOriginal=2019:11:02 18:00:00")
    try await sandbox.photo("1994-08-12 Wedding/scan.jpg")
    for name in ["saved.jpg", "clock.jpg", "1994-08-12 Wedding/scan.jpg"] {
      try (sandbox.photos / (name + ".json")).write(upload.utf8)
    }
    #expect(
      try await dates() == [
        "saved.jpg": "2015-03-08 12:00 takeout", "clock.jpg": "2015-03-08 12:00 takeout",
        "scan.jpg": "1994-08-12 folder",
      ])
  }

  @Test func aResentCopyHasItsOriginalsDateForAsLongAsThatIsThere() async throws {
    let original = try sandbox.retouch("things/coffee.jpg", as: "a.jpg", "scale=600:-2")
    try sandbox.tag("a.jpg", ["DateTimeOriginal=2017:05:01 10:00:00"])
    try sandbox.retouch("things/coffee.jpg", as: "IMG-20190726-WA0006.jpg", "scale=480:-2")
    try sandbox.retouch("things/coffee.jpg", as: "1999-01-02 earlier.jpg", "scale=400:-2")
    let library = try await sandbox.scannedLibrary()
    #expect(
      try await library.datesByName() == [
        "a.jpg": "2017-05-01 10:00 exif", "IMG-20190726-WA0006.jpg": "2017-05-01 10:00 copy",
        "1999-01-02 earlier.jpg": "1999-01-02 name",
      ])
    #expect(try await library.stems("2019") == "")
    for path in [original, sandbox.photos / "1999-01-02 earlier.jpg"] { try FileSystem.remove(path) }
    try await library.scan()
    #expect(try await library.datesByName() == ["IMG-20190726-WA0006.jpg": "2019-07-26 name"])
  }
}
