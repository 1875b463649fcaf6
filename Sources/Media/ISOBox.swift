/// A box of the ISO base media format, which MP4, MOV, HEIC and AVIF are made of.
struct ISOBox {
  let type: String
  let start: Int
  /// Cut off at the limit.
  let body: Range<Int>

  /// Fails for bytes that are no box. `header` holds up to 16 bytes from `start`.
  init?(header: ArraySlice<UInt8>, at start: Int, limit: Int) {
    let name = header.dropFirst(4).prefix(4)
    guard name.count == 4, name.allSatisfy({ $0 >= 0x20 }) else { return nil }
    let short = header.prefix(4).bigEndian
    let (headerSize, size) =
      short == 1 ? (16, header.dropFirst(8).prefix(8).bigEndian) : (8, short == 0 ? limit - start : short)
    guard size >= headerSize, start + headerSize <= limit else { return nil }
    (type, self.start) = (String(decoding: name, as: UTF8.self), start)
    body = start + headerSize..<start + min(size, limit - start)
  }
}

extension Sequence<UInt8> {
  var bigEndian: Int { reduce(0) { $0 &<< 8 | Int($1) } }
}
