/// Reads big-endian numbers one after the other. Beyond the end of the bytes it returns 0.
struct ByteCursor {
  var rest: ArraySlice<UInt8>

  mutating func next(_ count: Int) -> Int {
    defer { rest = rest.dropFirst(count) }
    return rest.prefix(count).bigEndian
  }
}
