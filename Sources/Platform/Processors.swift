import Basics
import CLinux

/// Finds how many cores the process may use. In a container or a service that is often fewer than the machine has.
package enum Processors {
  static let usable = min(Int(likeness_allowed_processors()), quota(under: BytePath("/")) ?? .max)

  /// The kernel's line about the instructions that the processor has.
  package static var features: String {
    let lines = text(of: BytePath("/proc/cpuinfo")).split(separator: "\n")
    return String(lines.first { $0.hasPrefix("flags") || $0.hasPrefix("Features") } ?? "")
  }

  /// Returns the tightest CPU quota among the process's control groups and their ancestors, in whole cores.
  /// - Parameter root: The directory that holds `proc` and `sys`.
  package static func quota(under root: BytePath) -> Int? {
    let mounts = root / "sys/fs/cgroup"
    return text(of: root / "proc/self/cgroup").split(separator: "\n").flatMap { line -> [Int] in
      // The fields are a number, the controllers and the group's path. Version 2 names no controllers.
      let fields = line.split(separator: ":", maxSplits: 2, omittingEmptySubsequences: false)
      guard fields.count == 3 else { return [] }
      if fields[1].isEmpty { return quotas(of: fields[2], in: mounts, files: ["cpu.max"]) }
      guard fields[1].split(separator: ",").contains("cpu") else { return [] }
      return quotas(of: fields[2], in: mounts / "cpu", files: ["cpu.cfs_quota_us", "cpu.cfs_period_us"])
    }.min()
  }

  /// Returns the quota of a group and of each ancestor that has one. The files hold a time and its period, and the time
  /// is "max" or -1 if there is no limit.
  private static func quotas(of group: Substring, in mount: BytePath, files: [String]) -> [Int] {
    let names = group.split(separator: "/")
    return (0...names.count).compactMap { depth in
      let folder = names.prefix(depth).reduce(mount) { $0 / String($1) }
      let numbers = files.flatMap { text(of: folder / $0).split(whereSeparator: \.isWhitespace) }.compactMap { Int($0) }
      guard numbers.count == 2, numbers[0] > 0, numbers[1] > 0 else { return nil }
      return (numbers[0] - 1) / numbers[1] + 1
    }
  }

  /// Returns the file's text, or an empty string if there is no such file.
  private static func text(of path: BytePath) -> String {
    String(decoding: (try? File(reading: path).read(count: 16384)) ?? [], as: UTF8.self)
  }
}
