import Basics
import Platform

/// Hands a file to another program.
enum Desktop {
  private static let waiters = WorkerPool(name: "desktop", threads: 16)

  /// Opens a file, and returns when the other program ends. The path is absolute, so it cannot be mistaken for an
  /// option.
  static func open(_ path: BytePath, at time: Double?) async throws {
    let player =
      time.map { [["mpv", "--start=\($0)", "--force-window=yes", "--"].map { BytePath($0) } + [path]] } ?? []
    for words in player + [[BytePath("xdg-open"), path]] {
      do {
        guard try await waiters.run({ try Subprocess.run(words) }) != .exited(0) else { return }
        throw Problem("\(words[0]) could not open \(path.name); over SSH there may be no display")
      } catch let error as SystemError where error.isMissing {}
    }
    throw Problem("there is no program to open it with; install \(time == nil ? "xdg-utils" : "mpv")")
  }
}
