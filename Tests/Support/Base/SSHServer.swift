import Basics
import Foundation
import Platform

/// A real sshd on the loopback address. It lets in only the key that it has made, with the sandbox's variables.
package final class SSHServer {
  private let folder: BytePath
  private let port: UInt16
  private let daemon: Program

  package init(_ sandbox: Sandbox) async throws {
    folder = sandbox.home / "ssh"
    port = try Self.freePort()
    try FileSystem.makeDirectory(folder)
    for key in ["host", "user"] { try Program.tool("ssh-keygen -q -t ed25519 -N", [""], "-f", folder / key) }
    try (folder / "known").write("[127.0.0.1]:\(port) \((folder / "host.pub").text())".utf8)
    let variables = sandbox.variables.map { "\"\($0)=\($1)\"" }.joined(separator: " ")
    try (folder / "config").write(
      """
      ListenAddress 127.0.0.1:\(port)
      HostKey \(folder)/host
      AuthorizedKeysFile \(folder)/user.pub
      AuthenticationMethods publickey
      DisableForwarding yes
      PermitUserRC no
      PidFile none
      StrictModes no
      SetEnv \(variables)
      """.utf8)
    // As root it wants this folder, which the system's service would have made.
    if geteuid() == 0 { try FileSystem.makeDirectory(BytePath("/run/sshd")) }
    daemon = try Program(["/usr/sbin/sshd", "-D", "-e", "-f", "\(folder)/config"], environment: [:])
    try await eventually("sshd: \(daemon.errorsSoFar)") { daemon.errorsSoFar.contains("Server listening") }
  }

  deinit {
    daemon.signal(SIGTERM)
    _ = try? daemon.wait()
  }

  /// The words that run a shell's command line there, in a terminal.
  package func command(_ line: String) -> [String] {
    let options = ["UserKnownHostsFile=\(folder)/known", "IdentitiesOnly=yes", "IdentityAgent=none", "BatchMode=yes"]
    return ["ssh", "-t", "-F", "none", "-e", "none", "-i", "\(folder)/user", "-p", "\(port)"]
      + options.flatMap { ["-o", $0] } + ["127.0.0.1", "cd && \(line)"]
  }

  private static func freePort() throws -> UInt16 {
    let probe = socket(AF_INET, Int32(SOCK_STREAM.rawValue), 0)
    defer { close(probe) }
    var address = sockaddr_in()
    address.sin_family = sa_family_t(AF_INET)
    address.sin_addr.s_addr = INADDR_LOOPBACK.bigEndian
    var length = socklen_t(MemoryLayout<sockaddr_in>.size)
    let isBound = withUnsafeMutablePointer(to: &address) { pointer in
      pointer.withMemoryRebound(to: sockaddr.self, capacity: 1) {
        bind(probe, $0, length) == 0 && getsockname(probe, $0, &length) == 0
      }
    }
    guard isBound else { throw Problem("no free port") }
    return address.sin_port.bigEndian
  }
}
