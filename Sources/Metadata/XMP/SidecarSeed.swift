import Basics

/// The copy of a file's own XMP that a new sidecar starts with. It is needed because digiKam reads only the sidecar
/// once there is one.
///
/// The sidecar lists a hash of each property that was copied. A scan ignores a copy that is still unchanged, so that it
/// does not hide later changes to the file's own XMP.
package struct SidecarSeed {
  private static let property = "likeness:Copied"
  /// An entry that keeps the list in the sidecar when nothing was copied, so that properties that the file gains later
  /// are still copied.
  private static let placeholder = "-"

  /// The hashes of the copies that another program has changed or removed. These properties are not copied again.
  private var overruled: Set<String> = []
  private var isWanted = true

  /// Makes the seed for a new sidecar.
  package init() {}

  /// Takes the unchanged copies out of a sidecar.
  package init(takingOutOf packet: XMPPacket) throws {
    let listed = Set(packet.texts(Self.property))
    isWanted = !listed.isEmpty
    guard isWanted else { return }
    let digests = packet.digests
    for (property, digest) in digests where listed.contains(digest) { try packet.remove(property) }
    overruled = listed.subtracting(digests.values)
    try packet.remove(Self.property)
  }

  /// Copies the file's own properties into the sidecar, and lists their hashes there.
  /// - Parameter embedded: Returns the file's own XMP as it is now.
  package func plant(in packet: XMPPacket, from embedded: () throws -> XMPPacket) throws {
    guard isWanted else { return }
    let source = try embedded()
    let offered = source.digests.filter { !$0.key.hasPrefix("likeness:") }
    let copied = offered.filter { packet[$0.key] == nil && !overruled.contains($0.value) }.keys.sorted()
    for property in copied { try packet.copy(property, from: source) }
    let digests = packet.digests
    let listed = copied.compactMap { digests[$0] } + overruled.intersection(offered.values).sorted()
    for digest in [Self.placeholder] + listed { try packet.append(digest, to: Self.property) }
  }
}
