import Basics

/// Refuses what would take exempi too long, before it sees it.
enum XMPShape {
  private static let depthLimit = 100

  /// The parser recurses into elements and expands entities, so both are bounded first. It also takes any XML that
  /// is not XMP for an empty document, which a later write would then replace.
  static func check(_ text: [UInt8]) throws {
    var depth = 0
    var isXMP = false
    var isBlank = true
    for (index, byte) in text.enumerated() where byte > 0x20 {
      isBlank = false
      let next = text[safe: index + 1].map(Unicode.Scalar.init)
      if byte == UInt8(ascii: "/") && next == ">" { depth -= 1 }
      guard byte == UInt8(ascii: "<") else { continue }
      depth += next == "/" ? -1 : next == "?" || next == "!" ? 0 : 1
      isXMP = isXMP || text[index...].prefix(12).dropFirst().drop { $0 != UInt8(ascii: ":") }.starts(with: ":RDF".utf8)
      guard depth <= depthLimit else { throw Problem("its XMP is nested deeper than the limit of \(depthLimit)") }
      guard !text[index...].starts(with: "<!DOCTYPE".utf8) else {
        throw Problem("its XMP has a document type, which XMP forbids")
      }
    }
    guard isBlank || (isXMP && depth <= 0) else { throw Problem(isXMP ? "its XMP is cut short" : "it is not XMP") }
  }
}
