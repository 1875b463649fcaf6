import Platform

/// Tells a video that Likeness exported, and that nothing has changed since, from every other file.
///
/// It is a last box of the type `free`, which players pass over, with a hash of all that comes before it. A tag would
/// not do: editors copy tags into the user's own work.
package enum ExportSeal {
  private static let label = "Likeness export "

  static func add(to file: File) throws {
    let size = try file.status.size
    try file.write(box(hash: hash(of: file, upTo: size)), at: size)
  }

  package static func isIntact(in file: File) throws -> Bool {
    let blank = box(hash: ContentHasher().digest)
    let start = try file.status.size - blank.count
    guard start > 0 else { return false }
    let found = try file.read(count: blank.count, at: start)
    // The label comes first, which spares an original of many gigabytes the hash.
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
