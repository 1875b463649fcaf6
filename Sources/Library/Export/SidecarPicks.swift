import Basics
import Model

/// Puts the user's stars, marks and albums of one picture into an XMP packet, as other programs read them.
///
/// The packet keeps a list of what was put in, so that a later run can take just that out again.
struct SidecarPicks: Sendable {
  private struct Entry: Hashable {
    let path: String
    let value: String

    var line: String { "\(path)=\(value)" }
  }

  /// It is in the text of every packet that has such a list.
  static let sign = "urn:likeness:sidecar"
  private static let ledger = "likeness:Written"
  private static let keywordLists = ["dc:subject", "lr:hierarchicalSubject", "digiKam:TagsList"]
  private static let fields = ["xmp:Rating", "digiKam:PickLabel", "xmpDM:good"]

  /// Nil leaves the packet's own.
  var rating: Int?
  var pick: Pick?
  var albums: [String] = []

  var isEmpty: Bool { rating == nil && pick == nil && albums.isEmpty }

  func apply(to packet: XMPPacket) throws {
    let wanted = entries(for: packet)
    let written = packet.texts(Self.ledger).compactMap { line -> Entry? in
      let parts = line.split(separator: "=", maxSplits: 1).map(String.init)
      return parts.count == 2 && (Self.keywordLists + Self.fields).contains(parts[0])
        ? Entry(path: parts[0], value: parts[1]) : nil
    }
    for entry in written where !wanted.contains(entry) {
      for path in Self.places(of: entry, in: packet).reversed() { try packet.remove(path) }
    }
    var kept = written.filter(wanted.contains)
    // A keyword that someone else put there is not ours to take out later.
    for entry in wanted where Self.places(of: entry, in: packet).isEmpty {
      try Self.add(entry, to: packet)
      kept.append(entry)
    }
    guard kept.unique != written else { return }
    try packet.remove(Self.ledger)
    for entry in kept.unique { try packet.append(entry.line, to: Self.ledger) }
  }

  private func entries(for packet: XMPPacket) -> [Entry] {
    let values: [String?] =
      switch pick {
      case .favourite: [rating?.description, "3", "True"]
      case .discarded: ["-1", "1", "False"]
      case nil: [rating?.description, nil, nil]
      }
    let own = zip(Self.fields, values).compactMap { path, value in value.map { Entry(path: path, value: $0) } }
    // A program that finds a list of its own reads no other, so starting one would hide the plain keywords.
    let lists = Self.keywordLists.filter { $0 == Self.keywordLists[0] || packet[$0] != nil }
    let keywords = ((pick == .favourite ? ["Favourite"] : []) + albums).unique
    return own + lists.flatMap { list in keywords.map { Entry(path: list, value: $0) } }
  }

  private static func places(of entry: Entry, in packet: XMPPacket) -> [String] {
    ([entry.path] + (packet[entry.path] == "" ? packet.elements(of: entry.path) : [])).filter {
      packet[$0] == entry.value
    }
  }

  private static func add(_ entry: Entry, to packet: XMPPacket) throws {
    guard keywordLists.contains(entry.path) else {
      try packet.set(entry.path, to: entry.value)
      return
    }
    // Programs also write a single keyword without the list around it.
    if let single = packet[entry.path], !single.isEmpty {
      try packet.remove(entry.path)
      try packet.append(single, to: entry.path)
    }
    try packet.append(entry.value, to: entry.path)
  }
}
