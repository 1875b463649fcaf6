import Basics
import Library
import Model

/// The scene model's answer to a search. It is requested separately from the list, so that no key waits for it.
struct DescriptionResults: Sendable {
  private var latest: (query: Query, reply: Result<SceneMatches?, Problem>)?

  mutating func receive(_ answer: Answer) {
    if let (request, reply) = answer.to(MatchesRequest.self) { latest = (request.query, reply) }
  }

  func hasAnswer(to query: Query?) -> Bool { latest != nil && latest?.query == query }

  func matches(of query: Query?) -> SceneMatches? { hasAnswer(to: query) ? try? latest?.reply.get() : nil }

  func problem(with query: Query?) -> Problem? {
    guard hasAnswer(to: query), case .failure(let problem) = latest?.reply else { return nil }
    return problem
  }
}
