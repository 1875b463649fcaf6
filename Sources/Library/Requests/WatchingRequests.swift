import Basics
import Media
import Model
import Platform

/// Asks for a video's levels, highlights and stays, as they are stored.
package struct VideoRequest: Request {
  package let item: ItemID

  package init(item: ItemID) { self.item = item }

  package func reply(from library: PhotoLibrary) async throws -> VideoDetails {
    try await library.videoResults.details(of: item)
  }
}

/// Asks for the time of the frame that lies some steps before or after a time in a video.
package struct FrameTimeRequest: Request {
  package let item: ItemID
  package let time: Double
  package let steps: Int
  package var pace: Pace { .slow }

  package init(item: ItemID, time: Double, steps: Int) {
    self.item = item
    self.time = time
    self.steps = steps
  }

  package func reply(from library: PhotoLibrary) async throws -> Double {
    try await library.pictures.frameTime(in: item, stepping: steps, from: time)
  }
}

/// Asks how many parts the user has kept in each of these videos. A video in which nothing was kept or dismissed has no
/// entry.
package struct KeptCountsRequest: Request {
  package let items: [ItemID]

  package init(items: [ItemID]) { self.items = items }

  package func reply(from library: PhotoLibrary) async throws -> [ItemID: Int] {
    let assets = try await library.catalog.read { tables in items.compactMap { try? tables.items.entry($0).asset } }
    return try await library.decisions.read { records in
      var counts: [ItemID: Int] = [:]
      for asset in assets {
        let marks = try records.marks(in: asset.content)
        if !marks.isEmpty { counts[asset.item] = marks.count(where: \.isKept) }
      }
      return counts
    }
  }
}

/// Asks for the nearest video before or after one in a listing that has what is wanted. The reply is nil if there is
/// none.
package struct NeighbourRequest: Request {
  package enum Wanted: Hashable, Sendable {
    case anyVideo, highlight
    /// A highlight that the user has neither kept nor dismissed.
    case suggestion
  }

  package struct Neighbour: Sendable {
    package let item: Item
    package let details: VideoDetails
    /// Its index among the listing's videos.
    package let index: Int
  }

  package let listing: Listing
  package let item: ItemID
  package let isForward: Bool
  package let wanted: Wanted

  package init(in listing: Listing, of item: ItemID, isForward: Bool, wanted: Wanted) {
    self.listing = listing
    self.item = item
    self.isForward = isForward
    self.wanted = wanted
  }

  /// A failure is part of the reply, since the browser holds back keys until the reply has come.
  package func reply(from library: PhotoLibrary) async throws -> Result<Neighbour?, Problem> {
    try await resultUnlessCancelled { try await neighbour(in: library) }
  }

  private func neighbour(in library: PhotoLibrary) async throws -> Neighbour? {
    let videos = try await library.catalog.read { tables in
      var ofVideos = listing
      ofVideos.kind = .video
      // A ranking is of all items, so the videos are picked out of it afterwards.
      return try tables.listing(ofVideos).items(first: .max).filter { $0.kind == .video }
    }
    guard let own = isForward ? videos.lastIndex(where: { $0.id == item }) : videos.firstIndex(where: { $0.id == item })
    else { return nil }
    for index in isForward ? Array(own + 1..<videos.count) : (0..<own).reversed() {
      let video = videos[index]
      let isPassedOver = video.isOffline || (video.pick == .discarded && listing.query?.asksForDiscarded != true)
      guard wanted == .anyVideo || (!isPassedOver && video.highlightCount ?? 0 > 0) else { continue }
      let details = try await library.videoResults.details(of: video.id)
      if wanted != .suggestion || details.highlights.contains(where: { !$0.isKept }) {
        return Neighbour(item: video, details: details, index: index)
      }
    }
    return nil
  }
}

/// Asks for the parts of a reel, or for the reason why it has none.
package struct ReelRequest: Request {
  package let reel: Reel
  package var pace: Pace { .slow }

  package init(_ reel: Reel) { self.reel = reel }

  package func reply(from library: PhotoLibrary) async throws -> Result<ReelDraft, Problem> {
    try await resultUnlessCancelled { try await ReelSource(library: library).draft(of: reel) }
  }
}

/// Asks why a file cannot be a film's music. The reply is nil if it can.
package struct MusicRequest: Request {
  package let path: BytePath
  package var pace: Pace { .slow }

  package init(_ path: BytePath) { self.path = path }

  package func reply(from library: PhotoLibrary) async throws -> String? {
    try await WorkerPool.typedPaths.run {
      do {
        _ = try Music(path: path)
        return nil
      } catch {
        return "\(error)"
      }
    }
  }
}

/// Returns what some work gives, or why it failed. Only a cancellation is thrown.
private func resultUnlessCancelled<Value>(of work: () async throws -> Value) async throws -> Result<Value, Problem> {
  do {
    return .success(try await work())
  } catch let error where !(error is CancellationError) {
    return .failure(Problem("\(error)"))
  }
}
