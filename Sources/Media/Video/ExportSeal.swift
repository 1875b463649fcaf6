import Platform

/// Identifies a video or a still that Likeness exported and that has not been changed since.
///
/// The seal is a last box of the type `free`, which players and viewers ignore, with a hash of everything before it. A
/// tag would not do, because editors copy tags into the user's own work. Nor would a record in the data directory,
/// which would miss a file that was moved.
package enum ExportSeal {
  private static let label = "Likeness export "

  package static func add(to file: File) throws {
    let size = try file.status.size
    try file.write(box(hash: hash(of: file, upTo: size)), at: size)
  }

  package static func isIntact(in file: File) throws -> Bool {
    let blank = box(hash: ContentHasher().digest)
    let start = try file.status.size - blank.count
    guard start > 0 else { return false }
    let found = try file.read(count: blank.count, at: start)
    // The label is checked first, so that an original of many gigabytes is not hashed.
    guard found.dropFirst(8).starts(with: label.utf8) else { return false }
    return try found == box(hash: hash(of: file, upTo: start))
  }

  private static func box(hash: String) -> [UInt8] {
    let rest = Array(("free" + label + hash).utf8)
    return [0, 0, 0, UInt8(rest.count + 4)] + rest
  }

  private static func hash(of file: File, upTo end: Int) throws -> String {
    let hasher = ContentHasher()
    try file.forEachChunk(upTo: end) { chunk, _ in hasher.add(chunk[...]) }
    return hasher.digest
  }
}
