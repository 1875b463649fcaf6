import Basics
import Dispatch
import Model
import Platform
import Synchronization

/// The program's entry point.
package enum Likeness {
  package static let version = "1.15.0"

  /// Runs the program and returns its exit code. Call it on the main thread, which curses must stay on.
  package static func run() -> Int32 {
    CrashHandler.install()
    LibraryMessages.installFilter()
    Memory.tuneAllocator()
    do {
      let invocation = try Invocation(Environment.arguments)
      if invocation.has(.help) {
        Console.output.write(Help.text(for: invocation))
      } else if invocation.has(.version) {
        Console.output.write(invocation.has(.json) ? JSON.object(["version": version]).text : "likeness \(version)\n")
      } else if let command = invocation.command {
        let context = try CommandContext(invocation, environment: .current)
        // The process is about to end, and freeing the models piece by piece would only delay that.
        _ = Unmanaged.passRetained(context.library)
        return try wait { try await context.run(command) }.rawValue
      } else {
        try BrowserLoop.run(invocation, environment: .current)
      }
      return ExitCode.done.rawValue
    } catch {
      Console.errors.write("likeness: " + lines(telling: error).map { $0.printable + "\n" }.joined())
      return (error is UsageError ? ExitCode.usage : error is Obstacle ? .unavailable : .failed).rawValue
    }
  }

  private static func lines(telling error: any Error) -> [String] {
    switch error {
    case let error as UsageError: [error.description] + error.excerpt
    case let obstacle as Obstacle: [obstacle.problem + ".", obstacle.remedy]
    default: ["\(error)"]
    }
  }
}

enum ExitCode: Int32 {
  case done, failed, usage, unavailable
}

/// A mistake on the command line.
struct UsageError: Error, CustomStringConvertible {
  let description: String

  /// Lines to print under the message.
  let excerpt: [String]

  init(_ description: String, excerpt: [String] = ["Try “likeness --help”."]) {
    self.description = description
    self.excerpt = excerpt
  }
}

/// Blocks the main thread until `work` is done.
func wait<Value: Sendable>(for work: @escaping @Sendable () async throws -> Value) throws -> Value {
  let outcome = Outcome<Value>()
  let finished = DispatchSemaphore(value: 0)
  Task {
    do {
      let value = try await work()
      outcome.result.withLock { $0 = .success(value) }
    } catch {
      outcome.result.withLock { $0 = .failure(error) }
    }
    finished.signal()
  }
  finished.wait()
  return try outcome.result.withLock { try $0.get() }
}

private final class Outcome<Value: Sendable>: Sendable {
  let result = Mutex<Result<Value, any Error>>(.failure(CancellationError()))
}
