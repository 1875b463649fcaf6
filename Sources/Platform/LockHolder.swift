import Basics
import Glibc

/// A process that holds a lock on a file, as the kernel lists it.
package struct LockHolder: Sendable, CustomStringConvertible {
  package let processID: Int32
  package let isExclusive: Bool
  /// The offset of the first byte that the process has locked.
  package let offset: Int

  package var isThisProcess: Bool { processID == getpid() }

  /// Returns the processes that hold a lock on a file. Those in another container or on another host are not listed.
  package static func all(of path: BytePath) -> [LockHolder] {
    guard let inode = try? FileStatus(path).identity.inode else { return [] }
    // A line reads "1: POSIX ADVISORY WRITE 5285 fe:00:16221126 128 128". Only the inode is compared, because some file
    // systems list another device here than `stat` gives.
    return kernelText("/proc/locks").split(separator: "\n").compactMap { line in
      let fields = line.split(separator: " ")
      guard fields.count == 8, fields[5].hasSuffix(":\(inode)"), let id = Int32(fields[4]), id > 0 else { return nil }
      return LockHolder(processID: id, isExclusive: fields[3] == "WRITE", offset: Int(fields[6]) ?? 0)
    }
  }

  package var isSuspended: Bool {
    // The state follows the program's name, which is in brackets and may hold any character.
    let state = Self.kernelText("/proc/\(processID)/stat").split(separator: ")").last?.dropFirst().first
    return state == "T" || state == "t"
  }

  package var description: String {
    let words = Self.kernelText("/proc/\(processID)/cmdline").split(separator: "\0").map(String.init)
    let program = words.prefix(1).map { "\(BytePath($0).name)" }
    let command = (program + words.dropFirst()).joined(separator: " ")
    let shown = command.count > 50 ? command.prefix(49) + "…" : command[...]
    return "process \(processID) (\(shown))" + (isSuspended ? ", which is suspended" : "")
  }

  private static func kernelText(_ path: String) -> String {
    String(decoding: (try? File(reading: BytePath(path)).read(count: 1 << 20)) ?? [], as: UTF8.self)
  }
}
