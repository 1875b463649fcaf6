import Basics

/// The copy of a file's own XMP with which a new sidecar starts, since digiKam reads nothing else once there is one.
///
/// The sidecar lists a hash of each property that was copied. As long as a property is unchanged it is only an echo,
/// and so does not hide what the file says by now.
package struct SidecarSeed {
  private static let property = "likeness:Copied"
  /// It keeps the list there where nothing was copied, so that what the file gains later is.
  private static let placeholder = "-"

  /// Those that another program has since changed or removed, and that are therefore not copied again.
  private var overruled: Set<String> = []
  private var isWanted = true

  /// For a new sidecar.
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

  /// - Parameter embedded: Gives the file's own XMP as it is now.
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
