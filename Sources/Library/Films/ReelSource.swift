import Basics
import Catalog
import Model
import Platform

/// Goes through the photos and videos of a reel, and drafts it.
struct ReelSource {
  private struct Offer {
    var candidates: [ReelPlan.Candidate] = []
    var unreachable: [Item.Kind] = []
    var unanalyzedCount = 0
    var discarded = (count: 0, noun: "video")

    var omissions: [String] {
      let counts = [
        (unreachable.count { $0 == .photo }, "photo", "offline or gone"),
        (unreachable.count { $0 == .video }, "video", "offline or gone"),
        (unanalyzedCount, "video", "not analyzed yet"),
        (discarded.count, discarded.noun, "discarded"),
      ]
      return counts.filter { $0.0 > 0 }.map { "\($0.counted("\($1) is", "\($1)s are")) \($2), and left out" }
    }
  }

  /// The photos of a reel are chosen among this many of the best.
  private static let photoPool = 1000
  private static let faceLength = 1.5
  /// How many of each year's faces are tried, or offered as spares.
  private static let facesOfYear = 6

  let library: PhotoLibrary
  private var catalog: Catalog { library.catalog }

  /// Returns the draft of a reel, and throws if it has no parts.
  func draft(of reel: Reel, report: @escaping ProgressReport = { _ in }) async throws -> ReelDraft {
    let offer: Offer
    switch reel.source {
    case .growingUp(let person): return try await years(of: person, length: reel.length)
    case .videos([]):
      let items = try await catalog.read { tables in
        var videos = Listing(kind: .video, matching: .not(.hiddenPerson(besides: [reel.person].compactMap { $0 })))
        videos.purpose = .picking
        return try tables.listing(videos).allItems()
      }
      guard !items.isEmpty else { throw Problem("the library has no videos; scan a folder, or name the videos") }
      offer = try await self.offer(
        of: items.filter { $0.pick != .discarded }, for: reel,
        after: Offer(discarded: (items.count { $0.pick == .discarded }, "video")))
    case .videos(let paths): offer = try await namedOffer(of: paths.unique, for: reel, report: report)
    case .selection(let paths):
      var export = PhotoExport(.files(paths), to: BytePath(""))
      export.takesDiscarded = reel.takesDiscarded
      let choice = try await library.choice(for: export)
      let ranked = choice.files.map(\.item).sorted(on: { $0.stack?.rank ?? 0 })
      offer = try await self.offer(of: ranked, for: reel, after: Offer(discarded: (choice.discardedCount, "file")))
    case .listing(let listing): offer = try await self.offer(of: bestItems(of: listing), for: reel, after: Offer())
    }
    let isOfVideosAlone = if case .videos = reel.source { true } else { false }
    var draft = ReelPlan(offer.candidates, length: reel.length, keepsHighlightsWhole: !isOfVideosAlone).draft()
    draft.omissions = offer.omissions
    guard !draft.parts.isEmpty else { throw Problem(([Self.whyEmpty(reel)] + draft.omissions).joined(separator: "; ")) }
    return draft
  }

  /// Returns a listing's best photos, the best first, and then its videos. Screenshots and hidden people are left
  /// out, unless the user asked for them or chose them.
  private func bestItems(of listing: Listing) async throws -> [Item] {
    var items: [Item] = []
    for kind in listing.kind.map({ [$0] }) ?? [.photo, .video] {
      var ofKind = Listing(kind: kind)
      let unwanted: [Query] = [.screenshot, .hiddenPerson(besides: listing.query?.people ?? [])].filter {
        listing.query?.asksForChoices != true && listing.query?.wantedTerms.contains($0) != true
      }
      ofKind.query = .all([listing.query].compactMap { $0 } + unwanted.map(Query.not))
      ofKind.isStacked = true
      ofKind.purpose = .picking
      ofKind.isBestFirst = kind == .photo
      var export = PhotoExport(.listing(ofKind), to: BytePath(""))
      export.limit = kind == .photo ? Self.photoPool : .max
      items += try await library.choice(for: export).files.map(\.item)
    }
    return items
  }

  /// - Parameter ranked: The items, with the photos in order of their merit.
  private func offer(of ranked: [Item], for reel: Reel, after start: Offer) async throws -> Offer {
    var offer = start
    let positions = Dictionary(ranked.oldestFirst.enumerated().map { ($1.id, $0) }) { first, _ in first }
    let photos = ranked.filter { $0.kind == .photo && (!reel.isKeptOnly || Self.isKept($0)) }
    let faces = Dictionary(grouping: try await catalog.read { try $0.faces.subjects(in: photos.map(\.id)) }, by: \.item)
    var stacks: Set<ItemID> = []
    for (rank, item) in (photos + ranked.filter { $0.kind == .video }).enumerated() {
      try Task.checkCancellation()
      let (stack, position) = (item.stack?.best ?? item.id, positions[item.id] ?? 0)
      guard !stacks.contains(stack) else { continue }
      let candidates: [ReelPlan.Candidate]
      if item.kind == .photo {
        let worth = (Self.isKept(item) ? 1.3 : 0.9) - 0.5 * Double(rank) / Double(photos.count)
        candidates = [Self.candidate(item, showing: faces[item.id] ?? [], worth: worth, file: position)]
      } else {
        let details = try await library.videoResults.details(of: item.id)
        if details.levels.isEmpty && !reel.isKeptOnly { offer.unanalyzedCount += 1 }
        candidates = Self.candidates(in: details, path: item.path, item: item, for: reel, file: position)
      }
      guard !candidates.isEmpty else { continue }
      guard try await Self.isReachable(item) else {
        offer.unreachable.append(item.kind)
        continue
      }
      stacks.insert(stack)
      offer.candidates += candidates
    }
    return offer
  }

  private func namedOffer(of named: [BytePath], for reel: Reel, report: @escaping ProgressReport) async throws -> Offer
  {
    let discarded = try await catalog.read { tables in
      try named.filter { path in
        let copies = try tables.files.shownFile(for: path).map { try tables.tidying.copies(of: [$0.item]) } ?? []
        return copies.contains { $0.discard == .discardedAsPicture || ($0.discard == .discarded && $0.path == path) }
      }
    }
    var offer = Offer(discarded: (discarded.count, "video"))
    let paths = named.filter { !discarded.contains($0) }
    let usesFaces = try await library.hasAgreed()
    for (index, path) in paths.enumerated() {
      // What the user kept is known without an analysis.
      let details = try await library.videoResults.details(
        at: path, usingFaces: usesFaces, mayAnalyze: !reel.isKeptOnly
      ) {
        let fraction = (Double(index) + $0) / Double(paths.count)
        report(ScanProgress(.watchingVideos, done: index, total: paths.count, fraction: fraction))
      }
      offer.candidates += Self.candidates(in: details, path: path, item: nil, for: reel, file: index)
    }
    return offer
  }

  /// Returns a person's best face of each year, with the next best as spares.
  private func years(of person: PersonID, length: Double?) async throws -> ReelDraft {
    let faces = try await catalog.read { try $0.faces.shown($0.faces.yearly(of: person, each: Self.facesOfYear)) }
    var offer = Offer()
    var draft = ReelDraft()
    for face in faces where face.addition != .present {
      guard try await Self.isReachable(face.item) else {
        offer.unreachable.append(face.item.kind)
        continue
      }
      let part = ReelPart(path: face.item.path, item: face.item, .face(face), span: 0..<Self.faceLength)
      let isNewYear = draft.parts.last?.item?.attested?.year != face.item.attested?.year
      if isNewYear { draft.parts.append(part) } else { draft.spares.append(part) }
    }
    draft.omissions = offer.omissions
    guard !draft.parts.isEmpty else {
      throw Problem((["no picture of that person has a date of its taking"] + draft.omissions).joined(separator: "; "))
    }
    if let each = length.map({ $0 / Double(draft.parts.count) }) {
      for index in draft.parts.indices { draft.parts[index].span = 0..<each }
    }
    return draft
  }

  private static func isKept(_ photo: Item) -> Bool { photo.pick == .favourite || photo.rating ?? 0 >= 4 }

  private static func isReachable(_ item: Item) async throws -> Bool {
    try await WorkerPool.files.run { !item.isOffline && FileSystem.exists(item.path) }
  }

  private static func candidate(_ photo: Item, showing faces: [FaceIndex.Subject], worth: Double, file: Int)
    -> ReelPlan.Candidate
  {
    let around = faces.first.map { first in faces.reduce(first.box) { $0.union($1.box) } }
    let part = ReelPart(path: photo.path, item: photo, .photo(faces: around), span: 0..<ReelPlan.photoLength)
    return .init(part: part, worth: worth, file: file, people: faces.compactMap(\.person).unique)
  }

  private static func candidates(in video: VideoDetails, path: BytePath, item: Item?, for reel: Reel, file: Int)
    -> [ReelPlan.Candidate]
  {
    var highlights = VideoParts.candidates(in: video, for: reel)
    // A video that the user selected belongs in the film even if nothing in it stands out.
    if case .selection = reel.source, highlights.isEmpty, !reel.isKeptOnly, video.dismissedCount == 0,
      video.duration > 0
    {
      highlights = [VideoParts.glimpse(around: video.keyFrame, within: 0..<video.duration)]
    }
    return highlights.map { highlight in
      let inView = video.faces.filter { highlight.longestView(of: [$0]) > 0 }
      return .init(
        part: ReelPart(path: path, item: item, .video(highlight), span: highlight.span),
        worth: 1.4 * (highlight.score + 1) / (Highlight.topScore + 1), file: file,
        people: inView.compactMap(\.person).unique)
    }
  }

  private static func whyEmpty(_ reel: Reel) -> String {
    guard case .videos(let paths) = reel.source else {
      return reel.isKeptOnly
        ? "nothing here is kept; a film of what you kept takes kept highlights, favourites and photos with four stars"
        : "there are no photos and no highlights here to make a film of"
    }
    let scope = paths.isEmpty ? "the library's videos" : "these videos"
    return switch (reel.isKeptOnly, reel.person) {
    case (true, nil): "nothing is kept in \(scope); highlights are kept in the browser"
    case (true, _): "nothing that is kept in \(scope) shows that person"
    case (false, nil): "\(scope) have no highlights"
    case (false, _): "that person is not seen in \(scope); only scanned videos have people"
    }
  }
}
