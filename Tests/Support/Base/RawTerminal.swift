import Basics
import Foundation
import Platform

/// The browser on a bare pseudo-terminal, where a test sees every byte and gives every answer itself.
package final class RawTerminal {
  /// What kitty answers to the browser's questions.
  package static let kittyAnswers =
    "\u{1B}P1$r0;38:2::1:2:3m\u{1B}\\\u{1B}_Gi=31;OK\u{1B}\\\u{1B}P>|kitty(0.35.2)\u{1B}\\\u{1B}[?1;0;256S\u{1B}[6;20;10t\u{1B}[?62;4c"

  private var master: Int32 = -1
  private var slave: Int32 = -1
  private var bytes: [UInt8] = []
  private let sandbox: Sandbox
  private let restSign: RestSign
  package let program: Program

  package convenience init(
    _ sandbox: Sandbox, _ words: [String], term: String = "xterm-256color", columns: Int = 100, rows: Int = 32
  ) throws {
    try self.init(sandbox, command: ["\(Checkout.binary)"] + words, term: term, columns: columns, rows: rows)
  }

  package init(
    _ sandbox: Sandbox, command: [String], term: String = "xterm-256color", columns: Int = 100, rows: Int = 32
  ) throws {
    self.sandbox = sandbox
    restSign = RestSign(in: sandbox)
    var size = winsize(ws_row: UInt16(rows), ws_col: UInt16(columns), ws_xpixel: 0, ws_ypixel: 0)
    guard openpty(&master, &slave, nil, nil, &size) == 0 else { throw Problem("no pseudo-terminal") }
    for descriptor in [master, slave] { _ = fcntl(descriptor, F_SETFD, FD_CLOEXEC) }
    // The first terminal that a new session opens becomes its own.
    let shell = ["setsid", "sh", "-c", "exec \"$@\" <>$0 >&0 2>&0", String(cString: ttyname(slave))]
    let variables = try sandbox.variables.merging(restSign.variables) { $1 }.merging(["TERM": term]) { $1 }
    program = try Program(shell + command, environment: variables)
  }

  /// Hanging up ends the program.
  deinit { for descriptor in [master, slave] { close(descriptor) } }

  /// Everything written since the last `forget()`.
  package var output: String {
    _ = receive(waiting: 0)
    return String(decoding: bytes, as: UTF8.self)
  }

  /// Returns how many bytes came, after waiting up to so many milliseconds for the first.
  @discardableResult
  package func receive(waiting milliseconds: Int32) -> Int {
    var buffer = [UInt8](repeating: 0, count: 1 << 16)
    var count = 0
    var watched = pollfd(fd: master, events: Int16(POLLIN), revents: 0)
    while poll(&watched, 1, count == 0 ? milliseconds : 0) > 0, case let length = read(master, &buffer, buffer.count),
      length > 0
    {
      bytes += buffer[..<length]
      count += length
    }
    return count
  }

  package func forget() { bytes = [] }

  /// How many bytes have been read since the last `forget()`.
  package var byteCount: Int { bytes.count }

  package func send(_ text: String) { _ = write(master, text, text.utf8.count) }

  package func resize(columns: Int, rows: Int) {
    var size = winsize(ws_row: UInt16(rows), ws_col: UInt16(columns), ws_xpixel: 0, ws_ypixel: 0)
    _ = ioctl(master, UInt(TIOCSWINSZ), &size)
  }

  package func count(of text: String) -> Int {
    receive(waiting: 5)
    return bytes.withUnsafeBytes { all in
      var count = 0
      var rest = all[...]
      while let start = UnsafeRawBufferPointer(rebasing: rest).baseAddress,
        let found = memchr(start, Int32(text.utf8.first ?? 0), rest.count)
      {
        rest = rest.dropFirst(start.distance(to: found))
        count += rest.starts(with: text.utf8) ? 1 : 0
        rest = rest.dropFirst()
      }
      return count
    }
  }

  package func see(_ text: String, times: Int = 1) async throws {
    try await eventually("\(text.debugDescription) after \(output.suffix(300).debugDescription)") {
      count(of: text) >= times
    }
  }

  /// Reads on until the browser has taken in all that was sent, and is at rest. It must be this terminal's own program.
  package func waitForRest() async throws {
    try await eventually("the browser to come to rest after \(output.suffix(300).debugDescription)") {
      receive(waiting: 0)
      var input = pollfd(fd: slave, events: Int16(POLLIN), revents: 0)
      return poll(&input, 1, 0) == 0 && restSign.isAtRest(program.id)
    }
    receive(waiting: 0)
  }
}
