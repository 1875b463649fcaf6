/// One thing that a screen reads from the library. The type holds the question, fixes the type of the
/// reply and says how to get it, so a new read is declared nowhere else. No request takes a lock or changes the library.
package protocol Request: Hashable, Sendable {
  associatedtype Reply: Sendable

  var pace: Pace { get }

  /// Only `PhotoLibrary.read` calls this.
  func reply(from library: PhotoLibrary) async throws -> Reply
}

extension Request {
  package var pace: Pace { .quick }
}

/// How long an answer may take. A request waits only for others of its own pace.
package enum Pace: CaseIterable, Sendable {
  case quick
  /// It takes long in a large library, and so must not hold up the next screen.
  case slow
  /// It runs the scene model.
  case model
  /// It reads whole files.
  case comparing
}

extension PhotoLibrary {
  package nonisolated func read<Asked: Request>(_ request: Asked) async throws -> Asked.Reply {
    try await request.reply(from: self)
  }
}
