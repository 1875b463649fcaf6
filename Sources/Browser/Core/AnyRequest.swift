import Library

/// A request of any type, as the browser hands it to whoever does its I/O.
package struct AnyRequest: Hashable, Sendable {
  fileprivate let base: any Request
  /// That of `TypeAhead` when it was made. It is the same request in any.
  let generation: Int

  init(_ base: any Request, generation: Int) {
    self.base = base
    self.generation = generation
  }

  package var pace: Pace { base.pace }

  package func answer(from library: PhotoLibrary) async throws -> Answer {
    Answer(request: self, reply: try await library.read(base))
  }

  package static func == (left: Self, right: Self) -> Bool { AnyHashable(left.base) == AnyHashable(right.base) }
  package func hash(into hasher: inout Hasher) { base.hash(into: &hasher) }
}

/// A request with its reply. Only the request itself makes one, so the two always match.
package struct Answer: Sendable {
  let request: AnyRequest
  fileprivate let reply: any Sendable

  /// Nil for the answer to another type of request.
  func to<Asked: Request>(_ type: Asked.Type) -> (request: Asked, reply: Asked.Reply)? {
    guard let request = request.base as? Asked, let reply = reply as? Asked.Reply else { return nil }
    return (request, reply)
  }
}
