import Basics
import Foundation

/// The environment variables of a process, and the directories that follow from them.
package struct Environment: Sendable {
  private let variables: [String: BytePath]

  package init(_ variables: [String: String]) { self.variables = variables.mapValues { BytePath($0) } }
  private init(variables: [String: BytePath]) { self.variables = variables }

  package static var current: Environment {
    let pairs = ProcessInfo.processInfo.environment.keys.compactMap { name in
      getenv(name).map { (name, BytePath(cString: $0)) }
    }
    return Environment(variables: Dictionary(uniqueKeysWithValues: pairs))
  }

  /// An empty variable counts as unset.
  package subscript(name: String) -> String? { path(name)?.description }
  package func path(_ name: String) -> BytePath? { variables[name].flatMap { $0.bytes.isEmpty ? nil : $0 } }

  package var home: BytePath { path("HOME") ?? BytePath(NSHomeDirectory()) }
  package var dataHome: BytePath { base("XDG_DATA_HOME", ".local/share") }
  package var cacheHome: BytePath { base("XDG_CACHE_HOME", ".cache") }
  package var configHome: BytePath { base("XDG_CONFIG_HOME", ".config") }

  private func base(_ name: String, _ fallback: String) -> BytePath {
    path(name).flatMap { $0.isAbsolute ? $0 : nil } ?? home / fallback
  }

  package static var executable: BytePath { FileSystem.resolve(BytePath("/proc/self/exe")) }
  package static var temporaryDirectory: BytePath { BytePath(NSTemporaryDirectory()) }
  package static var processorCount: Int { Processors.usable }

  /// The arguments without the program's name. They are bytes, since file names need not be UTF-8.
  package static var arguments: [BytePath] {
    (1..<Int(CommandLine.argc)).compactMap { CommandLine.unsafeArgv[$0].map { BytePath(cString: $0) } }
  }
}

extension LocalTime {
  package init?(secondsSince1970 seconds: Int, in zone: TimeZone) {
    var shifted = seconds + zone.secondsFromGMT(for: Date(timeIntervalSince1970: Double(seconds)))
    var parts = tm()
    guard gmtime_r(&shifted, &parts) != nil else { return nil }
    self.init(
      year: Int(parts.tm_year) + 1900, month: Int(parts.tm_mon) + 1, day: Int(parts.tm_mday), hour: Int(parts.tm_hour),
      minute: Int(parts.tm_min), second: Int(parts.tm_sec))
  }

  /// The seconds from 1970 to `start`, as if the clock had shown UTC. Subtract two of these to get the time between
  /// them.
  package var secondsAsIfUTC: Int {
    var parts = tm()
    parts.tm_year = Int32(year - 1900)
    parts.tm_mon = Int32(start.month - 1)
    parts.tm_mday = Int32(start.day)
    return timegm(&parts) + digits / 10_000 % 100 * 3600 + digits / 100 % 100 * 60 + digits % 100
  }
}
