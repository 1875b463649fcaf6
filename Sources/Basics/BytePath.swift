/// A file's path as the kernel sees it.
///
/// Paths are bytes because `String` cannot hold every file name, and treats the two spellings of “é” as equal.
package struct BytePath: Hashable, Comparable, Sendable, CustomStringConvertible {
  package let bytes: [UInt8]
  private static let slash = UInt8(ascii: "/")

  package init(bytes: some Sequence<UInt8>) { self.bytes = Array(bytes) }
  package init(_ text: String) { self.init(bytes: text.utf8) }

  /// The path for people to read. Bytes that are not UTF-8 become replacement characters.
  package var description: String { String(decoding: bytes, as: UTF8.self) }
  package var isValidUTF8: Bool { description.utf8.elementsEqual(bytes) }
  package var isAbsolute: Bool { bytes.first == Self.slash }
  package var components: [BytePath] { bytes.split(separator: Self.slash).map { BytePath(bytes: $0) } }

  package var name: BytePath {
    bytes.lastIndex(of: Self.slash).map { BytePath(bytes: bytes[($0 + 1)...]) } ?? self
  }

  package var parent: BytePath {
    bytes.lastIndex(of: Self.slash).map { BytePath(bytes: bytes[..<max($0, 1)]) } ?? BytePath(".")
  }

  /// The parent folder, its parent, and so on up to the root.
  package var ancestors: [BytePath] { Array(sequence(first: parent) { $0.parent == $0 ? nil : $0.parent }) }

  /// The extension in lower case and without the dot. It is empty if the name has none.
  package var fileExtension: String {
    extensionDot.map { String(decoding: bytes[($0 + 1)...], as: UTF8.self).lowercased() } ?? ""
  }

  package var withoutExtension: BytePath { extensionDot.map { BytePath(bytes: bytes[..<$0]) } ?? self }

  private var extensionDot: Int? {
    let nameStart = bytes.lastIndex(of: Self.slash).map { $0 + 1 } ?? 0
    return bytes.lastIndex(of: UInt8(ascii: ".")).flatMap { $0 > nameStart ? $0 : nil }
  }

  package static func / (folder: BytePath, name: BytePath) -> BytePath {
    BytePath(bytes: folder.bytes.last == slash ? folder.bytes + name.bytes : folder.bytes + [slash] + name.bytes)
  }

  package static func / (folder: BytePath, name: String) -> BytePath { folder / BytePath(name) }
  package static func + (path: BytePath, suffix: String) -> BytePath { BytePath(bytes: path.bytes + suffix.utf8) }
  package static func < (left: BytePath, right: BytePath) -> Bool { left.bytes.lexicographicallyPrecedes(right.bytes) }

  /// Returns whether this path is `folder` or lies below it.
  package func isWithin(_ folder: BytePath) -> Bool {
    bytes.starts(with: folder.bytes)
      && (bytes.count == folder.bytes.count || folder.bytes.last == Self.slash
        || bytes[folder.bytes.count] == Self.slash)
  }

  package func withCString<Result>(_ body: (UnsafePointer<CChar>) throws -> Result) rethrows -> Result {
    try withUnsafeTemporaryAllocation(of: CChar.self, capacity: bytes.count + 1) { terminated in
      UnsafeMutableRawBufferPointer(terminated).copyBytes(from: bytes)
      terminated[bytes.count] = 0
      guard let start = terminated.baseAddress else { preconditionFailure("a buffer that is not empty has an address") }
      return try body(start)
    }
  }

  /// Hashes all bytes in one call. `Array` hashes them one at a time, which is slow enough to show in a rescan.
  package func hash(into hasher: inout Hasher) { bytes.withUnsafeBytes { hasher.combine(bytes: $0) } }
}
