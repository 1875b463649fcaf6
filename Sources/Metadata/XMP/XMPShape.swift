import Basics

/// Rejects documents that exempi would take too long to parse, before it sees them.
enum XMPShape {
  private static let depthLimit = 100
  private static let nameLimit = 2000

  /// Throws if the text is unsafe to parse. The parser recurses into elements and expands entities, so nesting is
  /// limited and document types are refused. It also reads XML that is not XMP as an empty document, which a later
  /// write would then overwrite.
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
    // Nearly every packet is too short to exceed the limit on names, and skips this check.
    if text.count > nameLimit * 4 { try checkNames(text) }
  }

  /// Limits the number of distinct names. The parser compares each property with all its siblings, and each namespace
  /// with all that it has seen.
  private static func checkNames(_ text: [UInt8]) throws {
    var names: Set<ArraySlice<UInt8>> = []
    var isInTag = false
    var lastName = text[..<0]
    var index = 0
    while index < text.count {
      let byte = text[index]
      var end = index + 1
      if byte == UInt8(ascii: "<") || byte == UInt8(ascii: ">") {
        isInTag = byte == UInt8(ascii: "<")
      } else if isInTag && (byte == UInt8(ascii: "\"") || byte == UInt8(ascii: "'")) {
        // A value cannot contain “<”. Stopping there keeps a stray quote in a comment from hiding the names after it.
        let value = text[end...].prefix { $0 != byte && $0 != UInt8(ascii: "<") }
        end = value.endIndex + (text[safe: value.endIndex] == byte ? 1 : 0)
        if lastName.starts(with: "xmlns".utf8) { names.insert(value) }
      } else if isInTag && isInName(byte) {
        lastName = text[index...].prefix(while: isInName)
        end = lastName.endIndex
        names.insert(lastName)
      }
      guard names.count <= nameLimit else {
        throw Problem("its XMP has more than the limit of \(nameLimit.grouped) kinds of property")
      }
      index = end
    }
  }

  private static func isInName(_ byte: UInt8) -> Bool {
    byte > UInt8(ascii: ">") || (UInt8(ascii: "0")...UInt8(ascii: ":")).contains(byte) || byte == UInt8(ascii: "-")
      || byte == UInt8(ascii: ".")
  }
}
