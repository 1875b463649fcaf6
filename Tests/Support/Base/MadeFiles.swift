import Basics
import Foundation
import Platform

/// Files that a tool makes from the samples. Each is made once in a run of the tests, and then copied.
package enum MadeFiles {
  /// `scripts/test` names a folder that its processes share, and removes it afterwards. Without it, nothing is kept.
  private static let folder = Environment.current.path("LIKENESS_TEST_CACHE")

  /// Writes the file with `make`, or copies what an earlier call with the same recipe and file extension wrote.
  /// - Parameter recipe: Everything that the file's contents depend on.
  package static func write(_ path: BytePath, recipe: String, make: () throws -> Void) throws {
    try FileSystem.makeDirectory(path.parent)
    guard let kept = folder.map({ $0 / "\(sha256(Array(recipe.utf8))).\(path.fileExtension)" }) else {
      return try make()
    }
    if FileSystem.exists(kept) { return try copy(kept, to: path) }
    try make()
    try Data(path.contents()).write(to: kept.fileURL, options: .atomic)
  }

  /// Has ffmpeg write the file. Its inputs must be samples or filters, which never change.
  package static func ffmpeg(_ parts: any CustomStringConvertible..., to path: BytePath) throws {
    let words = Program.words(parts)
    try write(path, recipe: "\(words)") { try Program.tool("ffmpeg -v error -y", words, path) }
  }

  /// Has exiftool change the file, or make a sidecar that is not there yet. The file keeps its time of modification.
  package static func exiftool(_ parts: any CustomStringConvertible..., on path: BytePath) throws {
    let words = Program.words(parts)
    let before =
      FileSystem.exists(path) ? (hash: sha256(try path.contents()), time: try FileStatus(path).modified) : nil
    try write(path, recipe: "\(words) on \(before?.hash ?? "nothing")") {
      try Program.tool("exiftool -overwrite_original", words, path)
    }
    guard let time = before?.time else { return }
    let modified = timespec(tv_sec: time / 1_000_000_000, tv_nsec: time % 1_000_000_000)
    guard utimensat(AT_FDCWD, "\(path)", [modified, modified], 0) == 0 else { throw SystemError("date", path) }
  }

  /// Of two copies of a photo, the older counts as the original. The clock that dates files ticks only every few
  /// milliseconds, so a copy gets a tick of its own, as the file that a tool writes does.
  private static func copy(_ kept: BytePath, to path: BytePath) throws {
    waitForNextTick()
    try Data(kept.contents()).write(to: path.fileURL, options: .atomic)
    waitForNextTick()
  }

  private static func waitForNextTick() {
    func tick() -> Int {
      var time = timespec()
      clock_gettime(CLOCK_REALTIME_COARSE, &time)
      return time.tv_nsec
    }
    let start = tick()
    while tick() == start { usleep(500) }
  }
}
