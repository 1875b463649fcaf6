/// Runs `transform` on up to `width` elements at a time, and hands each result to `receive` as it finishes.
package func forEachConcurrently<Element: Sendable, Output: Sendable>(
  _ elements: [Element], width: Int, isolation: isolated (any Actor)? = #isolation,
  transform: @escaping @Sendable (Element) async throws -> Output, receive: (Output) async throws -> Void
) async throws {
  try await withThrowingTaskGroup(of: Output.self) { group in
    var waiting = elements[...]
    for _ in 0..<max(width, 1) {
      if let element = waiting.popFirst() { group.addTask { try await transform(element) } }
    }
    while let output = try await group.next() {
      if let element = waiting.popFirst() { group.addTask { try await transform(element) } }
      try await receive(output)
      try Task.checkCancellation()
    }
  }
}
