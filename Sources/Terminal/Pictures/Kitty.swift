import Basics
import Foundation
import Media
import Screen
import Synchronization

/// kitty's graphics protocol. It is written here because chafa 1.12 cannot compress, place or delete such a picture.
enum Kitty {
  /// Pixels that the terminal keeps under an ID, so that they are sent once however often they are shown.
  final class Upload: Sendable {
    let id: Int
    let bytes: [UInt8]
    /// Inside tmux the picture is shown through placeholder characters, and disappears when they are overwritten.
    let isForTmux: Bool
    private let cells: Size
    private let pixels: PixelSize

    var weight: Int { max(bytes.count, pixels.pixelCount) }

    fileprivate init(_ picture: Bitmap, cells: Size, isForTmux: Bool) throws {
      let text = Data(try picture.png()).base64EncodedData()
      let id = claimID()
      let header = (isForTmux ? "a=T,U=1,c=\(cells.width),r=\(cells.height)" : "a=t") + ",i=\(id),f=100,"
      bytes = stride(from: 0, to: text.count, by: Kitty.chunkSize).flatMap { start in
        let chunk = String(decoding: text[start...].prefix(Kitty.chunkSize), as: UTF8.self)
        let more = start + Kitty.chunkSize < text.count
        return command("\(start == 0 ? header : "")q=2,m=\(more ? 1 : 0);\(chunk)", forTmux: isForTmux).utf8
      }
      self.id = id
      self.cells = cells
      self.isForTmux = isForTmux
      pixels = picture.size
    }

    deinit { _ = ids.withLock { $0.taken.remove(id) } }

    /// Returns the commands that show the picture from the top left of `area`, and cut it off at the bottom of that.
    /// The picture floats above the text, so it is shown in parts that leave the labels free.
    func placement(in area: Rect, around labels: [Rect]) -> String {
      let whole = Rect(x: area.x, y: area.y, width: cells.width, height: min(area.height, cells.height))
      func x(of column: Int) -> Int { (column - whole.x) * pixels.width / cells.width }
      func y(of row: Int) -> Int { (row - whole.y) * pixels.height / cells.height }
      let parts = labels.reduce([whole]) { parts, label in parts.flatMap { $0.parts(around: label) } }
      return parts.map { part in
        let (left, right, top, bottom) = (x(of: part.x), x(of: part.maxX), y(of: part.y), y(of: part.maxY))
        let source = "x=\(left),y=\(top),w=\(max(1, right - left)),h=\(max(1, bottom - top))"
        return "\u{1B}[\(part.y + 1);\(part.x + 1)H"
          + command("a=p,i=\(id),\(source),c=\(part.width),r=\(part.height),C=1,q=2")
      }.joined()
    }
  }

  /// The protocol allows at most this many bytes of Base64 in one command.
  private static let chunkSize = 4096

  static let query = command("i=31,s=1,v=1,a=q,t=d,f=24;AAAA")
  static let answer = "_Gi=31;OK"
  static let removeAll = command("a=d,d=A,q=2")

  /// The combining marks that stand for the numbers 0, 1, 2 and so on after a placeholder.
  private static let digits = [
    0x305...0x305, 0x30D...0x30E, 0x310...0x310, 0x312...0x312, 0x33D...0x33F, 0x346...0x346, 0x34A...0x34C,
    0x350...0x352,
    0x357...0x357, 0x35B...0x35B, 0x363...0x36F, 0x483...0x487, 0x592...0x595, 0x597...0x599, 0x59C...0x5A1,
    0x5A8...0x5A9,
    0x5AB...0x5AC, 0x5AF...0x5AF, 0x5C4...0x5C4, 0x610...0x617, 0x657...0x65B, 0x65D...0x65E, 0x6D6...0x6DC,
    0x6DF...0x6E2,
    0x6E4...0x6E4, 0x6E7...0x6E8, 0x6EB...0x6EC, 0x730...0x730, 0x732...0x733, 0x735...0x736, 0x73A...0x73A,
    0x73D...0x73D,
    0x73F...0x741, 0x743...0x743, 0x745...0x745, 0x747...0x747, 0x749...0x74A, 0x7EB...0x7F1,
  ].joined().compactMap { Unicode.Scalar($0).map(String.init) }

  /// The IDs in use. The counter starts at random, since all panes of a tmux session share the terminal's IDs.
  private static let ids = Mutex((counter: Int.random(in: 0..<1 << 20), taken: Set<Int>()))

  /// Returns an unused ID. Its low byte is one of the 240 fixed colours, which tmux passes on unchanged. Its top byte
  /// is a number that one of `digits` can stand for.
  private static func claimID() -> Int {
    ids.withLock { ids in
      while true {
        ids.counter += 1
        let id = (ids.counter / 240 % digits.count) << 24 | (16 + ids.counter % 240)
        if ids.taken.insert(id).inserted || ids.taken.count == 240 * digits.count { return id }
      }
    }
  }

  private static func command(_ text: String, forTmux: Bool = false) -> String {
    // The tmux form is written out, since searching each chunk of a picture for escapes would cost more than encoding
    // it.
    forTmux ? "\u{1B}Ptmux;\u{1B}\u{1B}_G\(text)\u{1B}\u{1B}\\\u{1B}\\" : "\u{1B}_G\(text)\u{1B}\\"
  }

  /// Takes the picture off the screen. The terminal keeps its pixels.
  static func hide(_ id: Int) -> String { command("a=d,d=i,i=\(id),q=2") }

  static func free(_ id: Int, forTmux: Bool) -> String { command("a=d,d=I,i=\(id),q=2", forTmux: forTmux) }

  static func encode(_ picture: Bitmap, size: Size, forTmux: Bool) throws -> [EncodedPicture.Piece] {
    let cells = Size(width: size.width, height: forTmux ? min(size.height, digits.count) : size.height)
    let upload = try Upload(picture, cells: cells, isForTmux: forTmux)
    guard forTmux else { return [EncodedPicture.Piece(upload: upload)] }
    // A placeholder without combining marks continues the one on its left.
    let rest = String(repeating: "\u{10EEEE}", count: size.width - 1)
    return (0..<cells.height).map { row in
      let first = "\u{1B}[38;5;\(upload.id & 255)m\u{10EEEE}" + digits[row] + digits[0] + digits[upload.id >> 24]
      return EncodedPicture.Piece(row: row, bytes: Array((first + rest).utf8), upload: upload)
    }
  }
}
