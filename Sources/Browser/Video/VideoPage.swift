import Basics
import Library
import Model
import Screen

/// The scrubber, which plays a video and edits its highlights. It goes on to the other videos of the list that it was
/// opened from.
struct VideoPage: PlayingPage, ClickablePage, TypingPage, BookmarkedPage {
  /// A time this close to a highlight's edge counts as on it.
  private static let slack = 0.001
  private static let speeds = [0.25, 0.5, 1, 1.5, 2, 4]

  let scope = KeyScope.video
  private(set) var item: Item
  private(set) var details: VideoDetails
  private(set) var time: Double {
    didSet { window.follow(time, of: details.duration) }
  }
  private(set) var isAnimating = false
  /// Whether playing skips what lies between the highlights. This survives a pause, but not a seek.
  private(set) var playsOnlyHighlights = false
  /// Whether playing the highlights has stopped only because there were no more. It then goes on in the next video.
  private var hasPlayedHighlights = false
  private(set) var speed = 1.0
  private(set) var window = TimelineWindow()
  private let listing: Listing?
  /// The request for the video to change to, while it is on its way.
  private var change: NeighbourRequest?
  /// The video's index among those of the listing, once the user has gone on from the first one.
  private var index: Int?
  /// The start of a mark that has no end yet.
  var markStart: Double?
  /// Whether the last frame shown is far from the current time. If it is not, it is a better stand-in than a stored
  /// frame.
  private(set) var hasJumped = true
  /// How many frames are still to be stepped. Their times must be requested, since only the file knows them.
  private var steps = 0
  private var jumpCount = 0
  private var chosenPerson: PersonID?
  private(set) var search = MomentSearch()

  /// If no time is given, the page opens at the moment that a search has found.
  init(item: Item, at time: Double? = nil, among listing: Listing? = nil) {
    self.item = item
    self.listing = listing
    self.time = time ?? item.hit?.time ?? 0
    details = VideoDetails(duration: item.duration)
  }

  /// The highlights in order of time.
  var highlights: [Highlight] { details.highlights.sorted(on: \.span.lowerBound) }
  var current: Highlight? { details.highlights.first { $0.span.contains(time + Self.slack) } }

  var isChangingVideo: Bool { change != nil }
  var cast: Cast { Cast(details.faces, at: time, chosen: chosenPerson) }

  func requests(_ context: Context) -> [any Request] {
    let step: [any Request] = steps == 0 ? [] : [FrameTimeRequest(item: item.id, time: time, steps: steps.signum())]
    return [VideoRequest(item: item.id)] + step + search.requests(in: item.id) + (change.map { [$0] } ?? [])
  }

  mutating func receive(_ answer: Answer, _ context: Context) -> [Intent] {
    if let (request, reply) = answer.to(NeighbourRequest.self), request == change { return arrive(reply, for: request) }
    if let (request, latest) = answer.to(VideoRequest.self), request.item == item.id { details = latest }
    if let (_, reached) = answer.to(FrameTimeRequest.self) {
      hasJumped = false
      // At either end of the video a step leads nowhere, so the remaining steps are dropped.
      steps = reached == time ? 0 : steps - steps.signum()
      time = reached
    }
    guard let (_, reply) = answer.to(MomentsRequest.self) else { return [] }
    switch search.receive(reply) {
    case .success(let best): go(to: best.time)
    case .failure(let problem): return [.complain(problem.description)]
    }
    return []
  }

  mutating func type(_ input: Input, _ context: Context) -> [Intent]? {
    guard search.isTyping else { return nil }
    search.type(input)
    return []
  }

  func bookmarkPosition(_ context: Context) -> Bookmark.Position? {
    // The list below still has its cursor on the first video, and the time is of another one.
    index == nil ? .init(scope: scope, time: time) : nil
  }

  mutating func go(to position: Bookmark.Position, _ context: Context) -> Bool {
    go(to: position.time)
    return true
  }

  mutating func advance(by seconds: Double) {
    guard isAnimating else { return }
    guard !playsOnlyHighlights || time + seconds < stop - Self.slack * 2 else {
      playHighlight(from: stop)
      return
    }
    time = min(time + seconds, end)
    steps = 0
    hasJumped = hasJumped && seconds == 0
    isAnimating = time < end
  }

  var playback: Playback {
    let run = Playback.Run(path: item.path, jumpCount: jumpCount, end: stop, speed: speed)
    return Playback(time: time, run: isAnimating ? run : nil)
  }

  /// The time at which uninterrupted playing ends. That is now if the current highlight has just been dismissed.
  private var stop: Double { playsOnlyHighlights ? min(current?.span.upperBound ?? time, details.duration) : .infinity }

  /// Goes to the first highlight that starts at this time or later. After the last one, playing ends.
  private mutating func playHighlight(from start: Double) {
    let next = highlights.map(\.span.lowerBound).first { $0 >= start - Self.slack && $0 < end }
    go(to: next ?? start)
    playsOnlyHighlights = next != nil
    isAnimating = next != nil
    hasPlayedHighlights = next == nil
  }

  /// Goes to a highlight's start. If highlights were being played, this one is played too.
  private mutating func visit(_ start: Double) {
    if hasPlayedHighlights || (playsOnlyHighlights && isAnimating) { playHighlight(from: start) } else { go(to: start) }
  }

  /// Goes to the next highlight that is neither kept nor dismissed, in this video or a later one.
  mutating func moveOn(after span: Range<Double>) {
    if let next = highlights.first(where: { !$0.isKept && $0.span.lowerBound >= span.upperBound }) {
      visit(next.span.lowerBound)
    } else {
      changeVideo(isForward: true, for: .suggestion)
    }
  }

  private mutating func changeVideo(isForward: Bool, for wanted: NeighbourRequest.Wanted) {
    change = listing.map { NeighbourRequest(in: $0, of: item.id, isForward: isForward, wanted: wanted) }
  }

  private mutating func arrive(_ reply: NeighbourRequest.Reply, for request: NeighbourRequest) -> [Intent] {
    change = nil
    switch (reply, request.wanted) {
    case (.failure(let problem), _): return [.complain(problem.description)]
    case (.success(nil), .anyVideo): return [.explain("No more videos that way")]
    case (.success(nil), .highlight):
      return [.explain(highlights.isEmpty ? details.whyNoHighlights : "No more highlights that way")]
    case (.success(nil), .suggestion): return []
    case (.success(let next?), let wanted):
      (item, details, index) = (next.item, next.details, next.index)
      (window, search, markStart, chosenPerson) = (TimelineWindow(), MomentSearch(), nil, nil)
      let starts = highlights.filter { wanted == .highlight || !$0.isKept }.map(\.span.lowerBound)
      if wanted != .anyVideo, let start = request.isForward ? starts.first : starts.last {
        visit(start)
      } else {
        go(to: 0)
      }
      return []
    }
  }

  private var end: Double { max(0, details.duration - Self.slack * 2) }
  private mutating func go(to target: Double) {
    hasJumped = !details.levels.isEmpty
    time = target.clamped(to: 0...end)
    steps = 0
    jumpCount += 1
    playsOnlyHighlights = false
    hasPlayedHighlights = false
  }

  mutating func perform(_ action: Action, _ context: Context) -> [Intent]? {
    let jumps: [Action: Double] = [
      .left: -1, .up: -1, .right: 1, .down: 1, .skipBack: -10, .pageUp: -10, .skipForward: 10, .pageDown: 10,
      .first: -.infinity, .last: .infinity,
    ]
    if let jump = jumps[action] {
      go(to: time + jump)
      return []
    }
    switch action {
    case .frameBack, .frameForward:
      // The pending steps are limited, so that stepping stops soon after a held key is released.
      steps = (steps + (action == .frameBack ? -1 : 1)).clamped(to: -5...5)
      isAnimating = false
      playsOnlyHighlights = false
    case .previousHighlight, .nextHighlight:
      let starts = highlights.map(\.span.lowerBound)
      let target =
        action == .nextHighlight
        ? starts.first { $0 > time + 0.05 } : starts.last { $0 < time - (isAnimating ? 1 : 0.05) }
      if let target {
        visit(target)
      } else {
        changeVideo(isForward: action == .nextHighlight, for: .highlight)
        if change == nil { return [.explain(starts.isEmpty ? details.whyNoHighlights : "No more highlights that way")] }
      }
    case .previousVideo, .nextVideo:
      changeVideo(isForward: action == .nextVideo, for: .anyVideo)
      if change == nil { return [.explain("Open a video from a list to go through the others")] }
    case .zoom, .zoomOut:
      let before = window.span(of: details.duration).length
      window.zoom(isIn: action == .zoom, around: time, of: details.duration)
      guard abs(window.span(of: details.duration).length - before) > Self.slack else {
        return [.explain(action == .zoom ? "The timeline zooms no further" : "The whole video is in view")]
      }
    case .faster, .slower:
      guard
        let next = action == .faster
          ? Self.speeds.first(where: { $0 > speed }) : Self.speeds.last(where: { $0 < speed })
      else { return [.explain("The video plays no \(action.rawValue)")] }
      speed = next
    case .playHighlights where playsOnlyHighlights: isAnimating.toggle()
    case .playHighlights:
      guard !highlights.isEmpty else { return [.explain(details.whyNoHighlights)] }
      playHighlight(from: current?.span.lowerBound ?? time)
      if !isAnimating { playHighlight(from: 0) }
    case .keyFrame: go(to: details.keyFrame ?? time)
    case .play:
      if time >= end { go(to: 0) }
      isAnimating.toggle()
    case .openOutside:
      isAnimating = false
      return [.effect(.openOutside(item.path, at: time))]
    case .search:
      isAnimating = false
      search.open()
    case .nextMatch, .previousMatch:
      guard let moment = action == .nextMatch ? search.moment(after: time) : search.moment(before: time) else {
        return [.explain("\(context.key(.search, in: scope)) finds a moment by its description")]
      }
      go(to: moment.time)
    case .details:
      isAnimating = false
      return [.push(DetailsPage(item: item))]
    case .nextFace, .name: return actOnCast(action)
    case .back where markStart != nil: markStart = nil
    case .back where search.isActive: search = MomentSearch()
    case .back:
      guard let index, listing?.kind == .video, context.exportProgress == nil else { return nil }
      return [.popViewer(at: index)]
    default: return edit(action, context)
    }
    return []
  }

  private mutating func actOnCast(_ action: Action) -> [Intent] {
    let cast = cast
    guard !cast.members.isEmpty else { return [.explain("no face was found in this video")] }
    isAnimating = false
    if action == .name, let current = cast.current {
      chosenPerson = nil
      let member = cast.members[current]
      return [NamingPage.naming(member.stay(at: time) ?? member.longestStay, knowing: member.stays.count)]
    }
    let next = cast.members[cast.current.map { ($0 + 1) % cast.members.count } ?? 0]
    chosenPerson = next.stays[0].person
    if next.stay(at: time) == nil { go(to: next.longestStay.time ?? time) }
    return []
  }

  /// Returns the time at a share of the timeline's width.
  func time(atShare share: Double) -> Double {
    let span = window.span(of: details.duration)
    return span.lowerBound + share * span.length
  }

  /// A click on the timeline, which is the only spot, seeks to that time.
  mutating func point(_ mouse: Mouse, at spot: Int, in rect: Rect, _ context: Context) -> [Intent] {
    go(to: time(atShare: (Double(mouse.position.x - rect.x) + 0.5) / Double(rect.width)))
    return []
  }

  func hints(_ context: Context) -> [Action] {
    (search.isActive ? [.nextMatch, .previousMatch] : []) + (chosenPerson == nil ? [] : [.nextFace, .name]) + [
      .playHighlights, .keep, .dismiss, .export, .play, .previousHighlight, .nextHighlight, .markIn, .markOut,
      .zoom, .zoomOut, .slower, .faster, .still, .previousVideo, .nextVideo, .search, .mute, .openOutside,
    ]
  }

  func status(_ context: Context) -> String {
    if let markStart {
      let lengthening =
        following == nil || time != markStart
        ? "" : "; \(context.key(.markIn, in: scope)) starts the next highlight here"
      return "Marking from \(markStart.asPreciseClock); \(context.key(.markOut, in: scope)) ends the mark" + lengthening
    }
    if let status = search.status(at: time) { return status }
    guard let current else {
      if details.levels.isEmpty || highlights.isEmpty { return details.whyNoHighlights }
      if highlights.allSatisfy(\.isKept) { return "You have gone through this video" }
      let count = cast.members.count { !$0.matters }
      let advice = "\(context.key(.nextFace, in: scope)) goes through everyone"
      return count == 0 ? "" : "\(count.counted("passer-by", "passers-by")); \(advice)"
    }
    return "\(current.span.lowerBound.asPreciseClock)–\(current.span.upperBound.asPreciseClock)  "
      + current.story
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    ScrubberView(page: self, context: context).draw(on: &canvas)
  }

  func drawField(on canvas: inout Canvas, _ context: Context) { search.drawField(on: &canvas) }
}
