import Basics
import Glibc

/// The process's standard streams, and the terminal behind them.
package enum Console: Int32, Sendable {
  case input, output, errors

  package var isTerminal: Bool { isatty(rawValue) != 0 }

  /// The window's size in cells, and in pixels if the terminal reports that.
  package var windowSize: (columns: Int, rows: Int, pixels: PixelSize)? {
    var size = winsize()
    guard ioctl(rawValue, UInt(TIOCGWINSZ), &size) == 0, size.ws_col > 0, size.ws_row > 0 else { return nil }
    return (Int(size.ws_col), Int(size.ws_row), PixelSize(width: Int(size.ws_xpixel), height: Int(size.ws_ypixel)))
  }

  /// Returns whether all the bytes were written.
  @discardableResult
  package func write(_ bytes: [UInt8]) -> Bool {
    var rest = bytes[...]
    while !rest.isEmpty {
      let count = rest.withUnsafeBytes { Glibc.write(rawValue, $0.baseAddress, $0.count) }
      if count < 0 && errno != EINTR && errno != EAGAIN { return false }
      rest = rest.dropFirst(max(count, 0))
    }
    return true
  }

  @discardableResult
  package func write(_ text: String) -> Bool { write(Array(text.utf8)) }

  /// Returns the bytes that are waiting, or nil once the other end has closed.
  package func read() -> [UInt8]? {
    var buffer = [UInt8](repeating: 0, count: 4096)
    let count = Glibc.read(rawValue, &buffer, buffer.count)
    return count > 0 ? Array(buffer[..<count]) : count < 0 && (errno == EINTR || errno == EAGAIN) ? [] : nil
  }

  /// Runs `body` with the terminal in raw mode. Returns false if this process is not in the terminal's foreground.
  package static func whileReadingKeys(_ body: () -> Void) -> Bool {
    var saved = termios()
    guard tcgetpgrp(input.rawValue) == getpgrp(), tcgetattr(input.rawValue, &saved) == 0 else { return false }
    var modes = saved
    cfmakeraw(&modes)
    tcsetattr(input.rawValue, TCSANOW, &modes)
    body()
    return tcsetattr(input.rawValue, TCSANOW, &saved) == 0
  }

  /// Appends the stream to a file, or discards it if the file cannot be opened. Returns a closure that undoes this.
  package func redirect(to path: BytePath?) -> () -> Void {
    let isLarge = path.flatMap { try? FileStatus($0) }.map { $0.size > 1_000_000 } ?? false
    let flags = O_WRONLY | O_CREAT | O_NOFOLLOW | O_APPEND | (isLarge ? O_TRUNC : 0)
    let log = path.flatMap { try? File($0, flags: flags, operation: "write") }
    guard let file = log ?? (try? File(BytePath("/dev/null"), flags: O_WRONLY, operation: "write")) else { return {} }
    let original = fcntl(rawValue, F_DUPFD_CLOEXEC, 3)
    dup2(file.descriptor, rawValue)
    return {
      dup2(original, rawValue)
      close(original)
    }
  }
}
