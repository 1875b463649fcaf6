import Browser
import Library
import Synchronization

/// Answers the browser's requests one at a time and in order. A request that is still waiting is not queued twice.
final class Loader: Sendable {
  private let library: PhotoLibrary
  private let events: Mailbox<Event>
  private let tasks: TaskTally
  private let queue = Mutex<(waiting: [AnyRequest], isRunning: Bool)>(([], false))

  init(library: PhotoLibrary, events: Mailbox<Event>, tasks: TaskTally) {
    self.tasks = tasks
    self.library = library
    self.events = events
  }

  func load(_ request: AnyRequest) {
    let mustStart = queue.withLock { queue in
      queue.waiting = queue.waiting.filter { $0 != request } + [request]
      return !exchange(&queue.isRunning, with: true)
    }
    guard mustStart else { return }
    tasks.start { [self] in
      while let request = next() {
        do {
          events.post(.loaded(try await request.answer(from: library)))
        } catch {
          events.post(.loadFailed(request, reason: "\(error)"))
        }
      }
    }
  }

  /// Removes a request from the queue. One that is already being answered is not affected.
  func withdraw(_ request: AnyRequest) { queue.withLock { $0.waiting.removeAll { $0 == request } } }

  private func next() -> AnyRequest? {
    queue.withLock { queue in
      queue.isRunning = !queue.waiting.isEmpty
      return queue.isRunning ? queue.waiting.removeFirst() : nil
    }
  }
}
