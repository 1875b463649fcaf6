import Basics
import Library
import Model

/// The tiles of the Videos screen, which say how far the user has gone through each video.
struct VideoTiles: Sendable {
  /// How many parts are kept in each video in which anything was kept or dismissed.
  private var keptCounts: [ItemID: Int] = [:]

  func requests(for videos: [Item]) -> [any Request] {
    videos.isEmpty ? [] : [KeptCountsRequest(items: videos.map(\.id))]
  }

  mutating func receive(_ answer: Answer) {
    if let (_, latest) = answer.to(KeptCountsRequest.self) { keptCounts = latest }
  }

  func captions(for video: Item) -> [Span] {
    [
      Span([video.taken?.date, "\(video.path.name)"].compactMap { $0 }.joined(separator: " "), .title),
      progress(of: video),
    ]
  }

  private func progress(of video: Item) -> Span {
    guard let count = video.highlightCount else { return Span("not analyzed", .muted) }
    guard let kept = keptCounts[video.id] else {
      return Span(count == 0 ? "no highlights" : count.counted("highlight"), .muted)
    }
    let keptText = kept == 0 ? "none kept" : "★ \(kept) kept"
    return count > kept
      ? Span("\(keptText) · \(count - kept) to go", .highlight) : Span("\(keptText) · ✓ done", .success)
  }
}
