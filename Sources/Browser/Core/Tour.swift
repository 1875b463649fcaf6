import Library
import Model

/// The tips that lead a newcomer to a first name, a first highlight and the wipe. Each goes once it is followed.
struct Tour: Sendable {
  enum Step: String, CaseIterable, Codable, Sendable { case name, highlight, wipe }

  var remaining: [Step] = []
  /// A library without videos has no highlight to lead to, for now.
  private var hasVideos = false

  private static var videos: SectionsRequest { SectionsRequest(listing: Listing(kind: .video, matching: nil)) }

  var requests: [any Request] { remaining.contains(.highlight) ? [Self.videos] : [] }

  mutating func receive(_ answer: Answer) {
    if let (request, sections) = answer.to(SectionsRequest.self), request == Self.videos {
      hasVideos = !sections.isEmpty
    }
  }

  mutating func finish(_ step: Step) { remaining.removeAll { $0 == step } }

  mutating func notice(_ action: Action, on scope: KeyScope) {
    if scope == .video && [.playHighlights, .keep, .dismiss].contains(action) { finish(.highlight) }
    if action == .wipe { finish(.wipe) }
  }

  /// Returns the tip for a page. People points the way to the next step, and the other screens speak only of their own.
  func tip(for page: any Page, _ context: Context) -> String? {
    guard context.analysis == .agreed else { return nil }
    let steps = remaining.filter { $0 != .highlight || hasVideos }
    func key(_ action: Action) -> String { context.key(action, in: page.scope) }
    switch (page.scope, steps.first) {
    case (.people, _) where (page as? PeoplePage)?.current == nil && steps.first == .name: return nil
    case (.people, .name): return "\(key(.name)) names this person. Likeness then looks for more of their faces."
    case (.people, .highlight): return "\(key(.videos)) shows your videos, in which Likeness has marked the highlights."
    case (.people, .wipe), (.videos, .wipe):
      return "\(key(.data)) shows all that Likeness has stored, and how to wipe it."
    case (.videos, _) where steps.contains(.highlight): return "\(key(.open)) opens a video at its timeline."
    case (.video, _) where steps.contains(.highlight):
      return "\(key(.playHighlights)) plays the highlights. \(key(.keep)) keeps one that you like."
    case (.data, _) where steps.contains(.wipe):
      return "\(key(.wipe)) wipes the analysis. It asks first, and touches no photo."
    default: return nil
    }
  }
}
