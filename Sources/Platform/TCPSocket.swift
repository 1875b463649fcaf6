import Foundation

/// A TCP connection of any process on this machine, as the kernel lists it.
package struct TCPSocket: Sendable {
  private static let established = "01"

  private let localEnding: String
  private let remoteEnding: String

  package init(localPort: UInt16, remotePort: UInt16) {
    localEnding = String(format: ":%04X", Int(localPort))
    remoteEnding = String(format: ":%04X", Int(remotePort))
  }

  /// The number of bytes that were sent and are not acknowledged yet, or nil if there is no such connection.
  package var queuedBytes: Int? {
    for table in ["/proc/net/tcp", "/proc/net/tcp6"] {
      guard let bytes = try? FileHandle(forReadingAtPath: table)?.readToEnd() else { continue }
      for line in bytes.split(separator: UInt8(ascii: "\n")) {
        // The fields are a row number, the local and the remote address, the state, and the two queue lengths.
        let fields = line.split(separator: UInt8(ascii: " "), maxSplits: 5).map { String(decoding: $0, as: UTF8.self) }
        guard fields.count > 4, fields[1].hasSuffix(localEnding), fields[2].hasSuffix(remoteEnding),
          fields[3] == Self.established
        else { continue }
        return Int(fields[4].prefix { $0 != ":" }, radix: 16)
      }
    }
    return nil
  }
}
