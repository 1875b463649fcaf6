import Basics
import Foundation
import Media
import Screen

/// iTerm2's protocol for inline pictures. It is written here because chafa 1.12 would send them as uncompressed TIFF.
enum ITerm {
  static func encode(_ picture: Bitmap, size: Size) throws -> [UInt8] {
    let file = try picture.jpeg(quality: 85)
    let header = "File=inline=1;size=\(file.count);width=\(size.width);height=\(size.height);preserveAspectRatio=0"
    return Array("\u{1B}]1337;\(header):".utf8) + Data(file).base64EncodedData() + "\u{7}".utf8
  }
}
