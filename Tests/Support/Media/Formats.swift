import Basics
import Media
import Platform

extension Sandbox {
  /// The sample that `picture` shows. It is 512 pixels square.
  package static let portrait = "portraits/collins.jpg"

  package static func decodedPortrait() throws -> Bitmap {
    try Photo(path: Checkout.samples / portrait).decode(longSide: .max)
  }

  /// Writes the portrait as `a.ENDING`, in the format that the ending names.
  /// With `isSideways`, it is stored so that EXIF orientation 6 turns it upright.
  @discardableResult
  package func picture(as ending: String, isSideways: Bool = false, side: Int = 512) throws -> BytePath {
    let path = photos / "a.\(ending)"
    let filter = "-vf scale=\(side):\(side)" + (isSideways ? ",transpose=cclock" : "")
    func pixels() throws -> Bitmap { try Self.decodedPortrait().resampled(to: PixelSize(side: side)) }
    switch ending {
    case "heic", "avif":
      let source = try convert(Self.portrait, to: "../source.png", filter)
      try Program.tool("heif-enc", ending == "avif" ? "-A -p speed=9" : "-p preset=ultrafast", "-o", path, source)
    case "jxl":
      // A later cjxl would compress the sample's tags, and exiftool could then not change them.
      try Program.tool("cjxl --quiet -e 2 -d 1", convert(Self.portrait, to: "../bare.ppm", filter), path)
    case "dng": try path.write(pixels().dng())
    case "psd": try path.write(pixels().psd())
    case "jp2", "j2k": try convert(Self.portrait, to: "a.\(ending)", filter + " -pix_fmt rgb24 -format \(ending)")
    default: try convert(Self.portrait, to: "a.\(ending)", filter + (ending == "tif" ? " -pix_fmt rgb24" : ""))
    }
    return path
  }

  /// A grey TIFF of the portrait that names a camera, as a RAW file does.
  package func greyScan() throws -> BytePath {
    let path = try convert(Self.portrait, to: "scan.tif", "-pix_fmt gray16le -compression_algo raw")
    try Program.tool("exiftool -overwrite_original -Make=Canon", ["-Model=Canon EOS 6D"], path)
    return path
  }
}

extension BytePath {
  /// Overwrites the start of the first box of this type, and keeps every offset.
  package func patch(box: String, with replacement: [UInt8]) throws {
    var bytes = try contents()
    guard let start = bytes.firstRange(of: box.utf8)?.lowerBound else { throw Problem("\(self) has no \(box)") }
    bytes.replaceSubrange(start..<start + replacement.count, with: replacement)
    try write(bytes)
  }
}

extension Bitmap {
  fileprivate func psd() -> [UInt8] {
    let sides = [height, width].flatMap { side -> [UInt8] in [0, 0, UInt8(side >> 8), UInt8(side & 255)] }
    var bytes = Array("8BPS".utf8)
    bytes += [0, 1, 0, 0, 0, 0, 0, 0, 0, 3]
    bytes += sides + [0, 8, 0, 3]
    // Three empty sections, and the number of no compression.
    bytes += repeatElement(0, count: 14)
    for channel in 0..<3 { bytes += stride(from: channel, to: pixels.count, by: 3).map { pixels[$0] } }
    return bytes
  }
}
