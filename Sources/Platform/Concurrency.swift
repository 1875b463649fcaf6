/// Runs `transform` on up to `width` elements at a time, and hands each result to `receive` as it finishes.
package func forEachConcurrently<Element: Sendable, Output: Sendable>(
  _ elements: [Element], width: Int, isolation: isolated (any Actor)? = #isolation,
  transform: @escaping @Sendable (Element) async throws -> Output, receive: (Output) async throws -> Void
) async throws {
  var waiting = elements[...]
  try await forEachConcurrently(width: width, next: { waiting.popFirst() }, transform: transform, receive: receive)
}

/// Runs `transform` on up to `width` elements at a time, taking them from `next`. It returns once `next` has no more
/// and all work has finished.
/// - Parameter everySecond: Is called about once a second, even while no result arrives.
package func forEachConcurrently<Element: Sendable, Output: Sendable>(
  width: Int, isolation: isolated (any Actor)? = #isolation, next: () async throws -> Element?,
  transform: @escaping @Sendable (Element) async throws -> Output, receive: (Output) async throws -> Void,
  everySecond: () async throws -> Void = {}
) async throws {
  try await withThrowingTaskGroup(of: Output?.self) { group in
    var running = 0
    var finished: Output?
    defer { group.cancelAll() }
    while true {
      // Start more work before the result is handed over, because `receive` may take a while.
      while running < max(width, 1), let element = try await next() {
        group.addTask { try await transform(element) }
        running += 1
      }
      if let finished {
        try await receive(finished)
      } else {
        try await everySecond()
        group.addTask {
          try? await Task.sleep(for: .seconds(1))
          return nil
        }
      }
      try Task.checkCancellation()
      guard running > 0, let event = try await group.next() else { return }
      finished = event
      if event != nil { running -= 1 }
    }
  }
}
