import Basics
import Media
import MediaTestSupport
import Platform
import Testing

struct RareFormatTests {
  let sandbox: Sandbox
  let original: Bitmap

  init() throws {
    sandbox = try Sandbox()
    original = try Sandbox.decodedPortrait()
  }

  @Test(arguments: ["jxl", "psd", "jp2", "j2k"]) func aRarePictureIsReadWhateverItIsCalled(ending: String) throws {
    let path = sandbox.photos / "misnamed.jpg"
    try FileSystem.move(sandbox.picture(as: ending), to: path)
    #expect(try Photo(path: path).size == original.size)
    #expect(try Photo(path: path).decode(longSide: .max).difference(from: original) < 4)
  }

  @Test(arguments: ["jxl", "psd", "jp2"]) func itsTagsAreReadAndLeaveItsContentID(ending: String) throws {
    let path = try sandbox.picture(as: ending)
    let id = try Photo(path: path).contentID
    try Program.tool(
      "exiftool -m -overwrite_original -XMP:Rating=3", ["-EXIF:DateTimeOriginal=2001:02:03 04:05:06"], path)
    let photo = try Photo(path: path)
    #expect(photo.contentID == id)
    #expect(photo.exif.original?.description == "2001-02-03T04:05:06")
    #expect(photo.xmp?.firstRange(of: "Rating".utf8) != nil)
  }

  @Test func aGreyTIFFThatNamesACameraIsNotDeveloped() throws {
    let grey = try Photo(path: sandbox.convert(Sandbox.portrait, to: "grey.png", "-pix_fmt gray")).decode(
      longSide: .max)
    #expect(try Photo(path: sandbox.greyScan()).decode(longSide: .max).difference(from: grey) < 1)
  }
}
