import Basics
import Foundation
import Media
import MediaTestSupport
import Platform
import Testing

/// Each parser must take or refuse any bytes without trapping. Both outcomes must occur, or the test reached nothing.
struct MediaMutationTests {
  func expectBoth(_ inputs: [[UInt8]], _ isAccepted: ([UInt8]) throws -> Bool) rethrows {
    let outcomes = try Set(inputs.map(isAccepted))
    #expect(outcomes == [false, true])
  }

  @Test(arguments: ["jpg", "png", "webp", "tif", "gif", "bmp", "heic", "dng", "jxl", "psd", "jp2"])
  func pictures(ending: String) throws {
    let sandbox = try Sandbox()
    let path = try sandbox.picture(as: ending, side: 64)
    if !["bmp", "dng"].contains(ending) {
      try Program.tool("exiftool -m -overwrite_original -Make=A -XMP:Rating=1 -GPSLatitude*=1 -IPTC:Keywords=a", path)
    }
    try expectBoth(path.contents().mutations(250)) { bytes in
      try Data(bytes).write(to: path.fileURL)
      do {
        let photo = try Photo(path: path)
        return !photo.contentID.isEmpty && photo.xmp?.count ?? 0 <= bytes.count && photo.iptc.keywords.count < 9
      } catch is MediaError {
        return false
      }
    }
  }

  @Test func videos() throws {
    let sandbox = try Sandbox()
    let path = try sandbox.film("a.mp4", seconds: 0.2, Sandbox.counter(), options: "-movflags faststart")
    try expectBoth(path.contents().mutations(150)) { bytes in
      try Data(bytes).write(to: path.fileURL)
      return (try? VideoInfo.describeWithTags(path)) != nil
    }
  }
}
