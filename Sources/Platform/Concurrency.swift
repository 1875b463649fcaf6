/// Runs `transform` on up to `width` elements at a time, and hands each result to `receive` as it finishes.
package func forEachConcurrently<Element: Sendable, Output: Sendable>(
  _ elements: [Element], width: Int, isolation: isolated (any Actor)? = #isolation,
  transform: @escaping @Sendable (Element) async throws -> Output, receive: (Output) async throws -> Void
) async throws {
  var waiting = elements[...]
  try await forEachConcurrently(width: width, next: { waiting.popFirst() }, transform: transform, receive: receive)
}

/// The same for elements that come as they are asked for. It returns once there is none to take, and none in work.
/// - Parameter everySecond: Is called between the results, also while none comes.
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
      // Before the result is handed over, which may take a while.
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
