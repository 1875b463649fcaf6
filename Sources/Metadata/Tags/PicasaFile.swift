import Basics
import Model

/// The face names in a `.picasa.ini`.
package struct PicasaFile: Sendable {
  /// The tags, keyed by folded file name.
  private var tags: [String: [TagSet.Tag]] = [:]
  /// A message about the first line that could not be read. The other lines are still used.
  package private(set) var mistake: String?

  package init(_ text: String) {
    let entries = TypedText.entries(text)
    var contacts: [String: String] = [:]
    for entry in entries where entry.section.lowercased() == "contacts2" {
      if let id = entry.key { contacts[id] = String(entry.value.prefix { $0 != ";" }) }
    }
    for entry in entries where entry.key == "faces" || entry.key == nil {
      // As in: faces=rect64(3f845bcb59418507),8e62398ebda8c1a5;rect64(…),…
      for face in entry.value.lowercased().filter({ !$0.isWhitespace }).split(separator: ";") {
        let parts = face.split(separator: ",")
        guard entry.key != nil, parts.count == 2, parts[0].hasPrefix("rect64("),
          let bits = UInt64(parts[0].dropFirst(7).dropLast(), radix: 16)
        else {
          mistake = mistake ?? "line \(entry.line): expected \(entry.key == nil ? "key=value" : "faces=rect64(…),ID")"
          continue
        }
        let edges = [48, 32, 16, 0].map { Double(bits >> UInt64($0) & 0xFFFF) / 65535 }
        let box = Box(x: edges[0], y: edges[1], width: edges[2] - edges[0], height: edges[3] - edges[1])
        if let tag = TagSet.Tag(name: contacts[String(parts[1])], box: box) {
          tags[entry.section.folded, default: []].append(tag)
        }
      }
    }
  }

  package func tagSet(for name: BytePath) -> TagSet? { tags[name.description.folded].map(TagSet.init) }
}
