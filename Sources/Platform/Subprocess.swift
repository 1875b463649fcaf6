import Basics
import CLinux
import Glibc

/// Runs other programs.
package enum Subprocess {
  package enum Ending: Equatable, Sendable {
    case exited(Int32)
    case killed(signal: Int32)

    /// Whether the program crashed, as opposed to being killed by a signal that someone sent.
    package var isCrash: Bool {
      [SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP].contains { self == .killed(signal: $0) }
    }
  }

  /// Runs a program from the `PATH`, without a shell and detached from the terminal, and waits for it. Blocks.
  package static func run(_ words: [BytePath]) throws -> Ending {
    var actions = posix_spawn_file_actions_t()
    posix_spawn_file_actions_init(&actions)
    for stream: Int32 in 0...2 { posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0) }
    var attributes = posix_spawnattr_t()
    var noSignals = sigset_t()
    posix_spawnattr_init(&attributes)
    posix_spawnattr_setsigmask(&attributes, &noSignals)
    // The program gets a process group of its own, so that Ctrl-Z in the browser does not stop it.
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
    return try wait(for: child, program: words[0])
  }

  /// Runs a program, given by its path, and makes sure that it outlives neither this call nor this process. Blocks.
  /// - Returns: Nil if the program was killed for taking longer than `limit`.
  package static func runBound(
    _ words: [BytePath], limit: Duration, cancellation: Cancellation, onOutput: ([UInt8]) -> Void
  ) throws -> Ending? {
    var ends: [Int32] = [-1, -1]
    try systemCall("run", words[0]) { likeness_make_pipe(&ends) }
    defer { close(ends[0]) }
    let arguments = words.map { $0.withCString { strdup($0) } }
    let started = Result { try systemCall("run", words[0]) { likeness_spawn_bound(arguments + [nil], ends[1]) } }
    for argument in arguments { free(argument) }
    close(ends[1])
    let child = try started.get()

    let hasEnded = read(ends[0], until: .now + limit, cancellation: cancellation, onOutput: onOutput)
    if !hasEnded { kill(child, SIGKILL) }
    let ending = try wait(for: child, program: words[0])
    try cancellation.check()
    return hasEnded ? ending : nil
  }

  /// Reads from the pipe until its other end closes. Returns whether that happened before the deadline.
  private static func read(
    _ pipe: Int32, until deadline: SuspendingClock.Instant, cancellation: Cancellation, onOutput: ([UInt8]) -> Void
  ) -> Bool {
    var watched = pollfd(fd: pipe, events: Int16(POLLIN), revents: 0)
    var buffer = [UInt8](repeating: 0, count: 4096)
    // Output that is waiting is read even after the deadline, which may have passed while this process was suspended.
    while !cancellation.isCancelled {
      let isLate = .now >= deadline
      let isReady = poll(&watched, 1, isLate ? 0 : 50) > 0
      if isLate && !isReady { return false }
      guard isReady else { continue }
      let count = Glibc.read(pipe, &buffer, buffer.count)
      if count == 0 { return true }
      if count > 0 { onOutput(Array(buffer[..<count])) }
    }
    return false
  }

  private static func wait(for child: pid_t, program: BytePath) throws -> Ending {
    var status: Int32 = 0
    try systemCall("run", program) { waitpid(child, &status, 0) }
    // Swift cannot import the macros WTERMSIG and WEXITSTATUS.
    let (signal, exitCode) = (status & 0x7F, status >> 8)
    return signal == 0 ? .exited(exitCode) : .killed(signal: signal)
  }
}
