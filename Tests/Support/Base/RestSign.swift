import Basics
import Platform

/// Tells when a browser has done all that it is going to do, until somebody gives it more.
struct RestSign {
  private static let library = Result { try Sandbox.preloadedLibrary(named: "rest") }

  private let path: BytePath

  init(in sandbox: Sandbox) { path = sandbox.home / "at-rest-\(ShortID.random(length: 6))" }

  /// The browser must be started with these. Tests/Fixtures/rest.c then keeps the sign.
  var variables: [String: String] {
    get throws { ["LD_PRELOAD": "\(try Self.library.get())", "REST_SIGN": "\(path)"] }
  }

  /// Whether its main thread has nothing planned, at an instant when no other thread has work either.
  func isAtRest(_ process: Int32) -> Bool {
    guard let before = sleepingThreads(of: process), FileSystem.exists(path) else { return false }
    return sleepingThreads(of: process) == before
  }

  /// How often each thread has left the processor. Nil unless all of them sleep.
  private func sleepingThreads(of process: Int32) -> [BytePath: [Substring]]? {
    let folder = BytePath("/proc/\(process)/task")
    guard let threads = try? FileSystem.list(folder) else { return nil }
    var switches: [BytePath: [Substring]] = [:]
    for thread in threads {
      guard let bytes = try? File(reading: folder / thread.name / "status").read(count: 8192) else { return nil }
      let lines = String(decoding: bytes, as: UTF8.self).split(separator: "\n")
      guard lines.contains("State:\tS (sleeping)") else { return nil }
      switches[thread.name] = lines.filter { $0.hasPrefix("voluntary_ctxt") || $0.hasPrefix("nonvoluntary_ctxt") }
    }
    return switches
  }
}
