import Basics
import Foundation
import Platform

/// A running program, with its output going to files.
package final class Program {
  package struct Result {
    package let status: Int32
    package let bytes: [UInt8]
    package let errors: String

    package var output: String { String(decoding: bytes, as: UTF8.self) }

    package func json<Value: Decodable>(as type: Value.Type = Value.self) throws -> Value {
      guard status == 0 else { throw Problem("exit code \(status): \(errors)") }
      return try JSONDecoder().decode(type, from: Data(bytes))
    }
  }

  package private(set) var id: pid_t = 0
  private let files = BytePath(NSTemporaryDirectory()) / "likeness-output-\(ShortID.random())"

  package init(_ words: [String], environment: [String: String]) throws {
    var actions = posix_spawn_file_actions_t()
    posix_spawn_file_actions_init(&actions)
    posix_spawn_file_actions_addopen(&actions, 0, "/dev/null", O_RDONLY, 0)
    for stream: Int32 in [1, 2] {
      posix_spawn_file_actions_addopen(&actions, stream, "\(files).\(stream)", O_WRONLY | O_CREAT, 0o600)
    }
    // The threads that tests run on block signals, and `nohup` ignores one. A child would inherit both.
    var attributes = posix_spawnattr_t()
    var noSignals = sigset_t()
    posix_spawnattr_init(&attributes)
    posix_spawnattr_setsigmask(&attributes, &noSignals)
    var allSignals = sigset_t()
    sigfillset(&allSignals)
    posix_spawnattr_setsigdefault(&attributes, &allSignals)
    posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF))
    let arguments = words.map { strdup($0) }
    let variables = environment.map { strdup("\($0)=\($1)") }
    defer {
      for text in arguments + variables { free(text) }
      posix_spawn_file_actions_destroy(&actions)
    }
    let code = posix_spawnp(&id, words[0], &actions, &attributes, arguments + [nil], variables + [nil])
    guard code == 0 else { throw SystemError("run", BytePath(words[0]), code: code) }
  }

  /// What it has written to standard error so far.
  package var errorsSoFar: String { (try? (files + ".2").text()) ?? "" }

  package func signal(_ number: Int32) { kill(id, number) }

  /// A number from one of the kernel's lists about the running program, such as `VmHWM` in `status`.
  package func figure(_ name: String, in list: String) throws -> Int {
    let text = String(decoding: try File(reading: BytePath("/proc/\(id)/\(list)")).read(count: 8192), as: UTF8.self)
    guard
      let value = text.split(separator: "\n").first(where: { $0.hasPrefix(name + ":") }).flatMap({
        Int($0.filter(\.isNumber))
      })
    else {
      throw Problem("no \(name) in \(list)")
    }
    return value
  }

  /// A program that a signal ended has the status 128 plus its number, as in a shell.
  package func wait() throws -> Result {
    var status: Int32 = 0
    while waitpid(id, &status, 0) < 0 && errno == EINTR {}
    defer { for suffix in [".1", ".2"] { try? FileSystem.remove(files + suffix) } }
    return Result(
      status: status & 127 == 0 ? status >> 8 : 128 + status & 127, bytes: try (files + ".1").contents(),
      errors: String(decoding: try (files + ".2").contents(), as: UTF8.self))
  }

  /// Runs a tool that must succeed. Text is split at spaces, and paths are not.
  @discardableResult
  package static func tool(_ parts: any CustomStringConvertible...) throws -> Result {
    let words = words(parts)
    let result = try Program(words, environment: ProcessInfo.processInfo.environment).wait()
    guard result.status == 0 else { throw Problem("\(words) failed: \(result.errors)") }
    return result
  }

  static func words(_ parts: [any CustomStringConvertible]) -> [String] {
    parts.flatMap { part in
      part as? [String] ?? (part as? String)?.split(separator: " ").map(String.init) ?? [part.description]
    }
  }
}
