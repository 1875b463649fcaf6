import Basics
import Glibc

package enum Subprocess {
  package enum Ending: Equatable, Sendable {
    case exited(Int32)
    case killed(signal: Int32)
  }

  /// Runs a program from the `PATH`, apart from our terminal and without a shell, and waits for it. Blocks.
  package static func run(_ words: [BytePath]) throws -> Ending {
    var actions = posix_spawn_file_actions_t()
    posix_spawn_file_actions_init(&actions)
    for stream: Int32 in 0...2 { posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0) }
    var attributes = posix_spawnattr_t()
    var noSignals = sigset_t()
    posix_spawnattr_init(&attributes)
    posix_spawnattr_setsigmask(&attributes, &noSignals)
    // In a process group of its own, Ctrl-Z in the browser does not stop it.
    posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP))
    let arguments = words.map { $0.withCString { strdup($0) } }
    defer {
      for argument in arguments { free(argument) }
      posix_spawnattr_destroy(&attributes)
      posix_spawn_file_actions_destroy(&actions)
    }
    var child: pid_t = 0
    let code = words[0].withCString { posix_spawnp(&child, $0, &actions, &attributes, arguments + [nil], environ) }
    guard code == 0 else { throw SystemError("run", words[0], code: code) }
    var status: Int32 = 0
    try systemCall("run", words[0]) { waitpid(child, &status, 0) }
    return status & 127 == 0 ? .exited(status >> 8) : .killed(signal: status & 127)
  }
}
