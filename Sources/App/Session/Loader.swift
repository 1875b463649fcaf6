import Browser
import Library
import Synchronization

/// Answers the browser's requests one at a time and in order. A request that is still waiting is not queued twice.
final class Loader: Sendable {
  private let library: PhotoLibrary
  private let events: Mailbox<Event>
  private let queue = Mutex<(waiting: [Request], isRunning: Bool)>(([], false))

  init(library: PhotoLibrary, events: Mailbox<Event>) { (self.library, self.events) = (library, events) }

  func load(_ request: Request) {
    let mustStart = queue.withLock { queue in
      // No screen needs more than a few at once, so older ones are for places that the user has left.
      queue.waiting = queue.waiting.filter { $0 != request }.suffix(7) + [request]
      return !exchange(&queue.isRunning, with: true)
    }
    guard mustStart else { return }
    Task {
      while let request = next() {
        do {
          events.post(.loaded(request, try await library.answer(request)))
        } catch {
          events.post(.failed("\(error)"))
        }
      }
    }
  }

  private func next() -> Request? {
    queue.withLock { queue in
      queue.isRunning = !queue.waiting.isEmpty
      return queue.isRunning ? queue.waiting.removeFirst() : nil
    }
  }
}

extension PhotoLibrary {
  package func answer(_ request: Request) async throws -> Reply {
    switch request {
    case .people(let hidden, let limit): .people(try await people(hidden: hidden, limit: limit))
    case .person(let id): .person(try await person(id))
    case .names: .names(try await namedPeople())
    case .profile(let id): .profile(try await profile(of: id))
    case .faces(let list, let range): .faces(try await faces(list, range: range))
    case .split(let id): .split(try await proposedSplit(of: id))
    case .questions(let limit): .questions(try await questions(limit: limit))
    case .facesIn(let item): .facesIn(try await faces(in: item))
    case .sections(let listing): .sections(try await sections(of: listing))
    case .items(let listing, let stretch): .items(try await items(of: listing, stretch))
    case .video(let item): .video(try await video(item))
    case .frameTime(let item, let time, let steps):
      .frameTime(try await frameTime(in: item, stepping: steps, from: time))
    case .storage: .storage(try await storage())
    }
  }
}
