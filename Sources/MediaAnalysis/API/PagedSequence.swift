/// Loads its elements a page at a time, so that memory does not grow with the store. It can be iterated again.
struct PagedSequence<Element: Sendable, Cursor: Sendable>: AsyncSequence, Sendable {
  typealias Page = (elements: [Element], next: Cursor?)

  let start: Cursor
  let load: @Sendable (Cursor) async throws -> Page

  struct AsyncIterator: AsyncIteratorProtocol {
    var cursor: Cursor?
    var waiting: ArraySlice<Element> = []
    let load: @Sendable (Cursor) async throws -> Page

    mutating func next() async throws -> Element? {
      while waiting.isEmpty, let current = cursor {
        cursor = nil
        try Task.checkCancellation()
        let page = try await MediaIntelligenceError.reporting(as: { .resultFetching(reason: $0) }) { [load] in
          try await load(current)
        }
        waiting = page.elements[...]
        cursor = page.next
      }
      return waiting.popFirst()
    }
  }

  func makeAsyncIterator() -> AsyncIterator { AsyncIterator(cursor: start, load: load) }
}

extension PagedSequence where Cursor == Int {
  init(_ elements: [Element]) { self.init(start: 0) { _ in (elements, nil) } }
}
