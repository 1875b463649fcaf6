import Basics
import Library
import Model
import Screen

/// The scrubber, which plays one video and edits its highlights.
struct VideoPage: PlayingPage, ClickablePage, TypingPage, BookmarkedPage {
  /// A time this close to a highlight's edge counts as on it.
  private static let slack = 0.001

  let scope = KeyScope.video
  let item: Item
  private(set) var details: VideoDetails
  private(set) var time: Double
  private(set) var isAnimating = false
  /// Whether playing skips what lies between the highlights. This survives a pause, but not a seek.
  private(set) var playsOnlyHighlights = false
  /// The start of a mark that has no end yet.
  private(set) var markStart: Double?
  /// Whether the last frame shown is far from the current time. If it is not, it is a better stand-in than a stored
  /// frame.
  private(set) var hasJumped = true
  /// How many frames are still to be stepped. Their times must be requested, since only the file knows them.
  private var steps = 0
  private var jumpCount = 0
  private var chosenPerson: PersonID?
  private(set) var search = MomentSearch()

  /// If no time is given, the page opens at the moment that a search has found.
  init(item: Item, at time: Double? = nil) {
    self.item = item
    self.time = time ?? item.hit?.time ?? 0
    details = VideoDetails(duration: item.duration)
  }

  /// The highlights in order of time.
  var highlights: [Highlight] { details.highlights.sorted(on: \.span.lowerBound) }
  var current: Highlight? { details.highlights.first { $0.span.contains(time + Self.slack) } }

  var cast: Cast { Cast(details.faces, at: time, chosen: chosenPerson) }

  func requests(_ context: Context) -> [any Request] {
    let step: [any Request] = steps == 0 ? [] : [FrameTimeRequest(item: item.id, time: time, steps: steps.signum())]
    return [VideoRequest(item: item.id)] + step + search.requests(in: item.id)
  }

  mutating func receive(_ answer: Answer, _ context: Context) -> [Intent] {
    if let (_, latest) = answer.to(VideoRequest.self) { details = latest }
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

  func bookmarkPosition(_ context: Context) -> Bookmark.Position? { .init(scope: scope, time: time) }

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
    let run = Playback.Run(path: item.path, jumpCount: jumpCount, end: stop)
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
  }

  private var end: Double { max(0, details.duration - Self.slack * 2) }
  private mutating func go(to target: Double) {
    hasJumped = !details.levels.isEmpty
    time = target.clamped(to: 0...end)
    steps = 0
    jumpCount += 1
    playsOnlyHighlights = false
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
      guard let target else { return [.note(starts.isEmpty ? details.whyNoHighlights : "No more highlights that way")] }
      if playsOnlyHighlights && isAnimating { playHighlight(from: target) } else { go(to: target) }
    case .playHighlights where playsOnlyHighlights: isAnimating.toggle()
    case .playHighlights:
      guard !highlights.isEmpty else { return [.note(details.whyNoHighlights)] }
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
        return [.note("\(context.key(.search, in: scope)) finds a moment by its description")]
      }
      go(to: moment.time)
    case .nextFace, .name: return actOnCast(action)
    case .back where markStart != nil: markStart = nil
    case .back where search.isActive: search = MomentSearch()
    default: return edit(action, context)
    }
    return []
  }

  private mutating func actOnCast(_ action: Action) -> [Intent] {
    let cast = cast
    guard !cast.members.isEmpty else { return [.complain("no face was found in this video")] }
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

  private mutating func edit(_ action: Action, _ context: Context) -> [Intent]? {
    func mark(dismiss: Range<Double>? = nil, from start: Double, to end: Double) -> [Intent] {
      guard abs(end - start) >= 0.1 else { return [.complain("that would leave nothing")] }
      return [.correct(.mark(item: item.id, dismiss: dismiss, keep: min(start, end)..<max(start, end)))]
    }
    switch (action, current?.span, markStart) {
    case (.markIn, let span?, nil): return mark(dismiss: span, from: time, to: span.upperBound)
    case (.markIn, _, _):
      markStart = time
      return []
    case (.markOut, _, let start?):
      markStart = nil
      return mark(from: start, to: time)
    case (.markOut, let span?, nil): return mark(dismiss: span, from: span.lowerBound, to: time)
    case (.keep, let span?, _): return mark(from: span.lowerBound, to: span.upperBound)
    case (.dismiss, let span?, _): return [.correct(.mark(item: item.id, dismiss: span, keep: nil))]
    case (.export, _, let start?) where start != time:
      return [.show(ExportQuestions.clip(of: item.path, min(start, time)..<max(start, time), context))]
    case (.export, _, _):
      // Right after the user has made a mark, the time is at its end, so that highlight counts too.
      guard let span = current?.span ?? highlights.first(where: { abs($0.span.upperBound - time) < 0.05 })?.span else {
        fallthrough
      }
      return [.show(ExportQuestions.clip(of: item.path, span, context))]
    case (.markOut, _, _), (.keep, _, _), (.dismiss, _, _):
      return [
        .complain(
          "no highlight here; \(context.key(.nextHighlight, in: scope)) goes to one, and \(context.key(.markIn, in: scope)) starts your own"
        )
      ]
    case (.reel, _, _): return [.show(ExportQuestions.reel(of: [item.path], person: nil))]
    default: return nil
    }
  }

  /// A click on the timeline, which is the only spot, seeks to that time.
  mutating func point(_ mouse: Mouse, at spot: Int, in rect: Rect, _ context: Context) -> [Intent] {
    go(to: (Double(mouse.position.x - rect.x) + 0.5) / Double(rect.width) * details.duration)
    return []
  }

  func hints(_ context: Context) -> [Action] {
    (search.isActive ? [.nextMatch, .previousMatch] : []) + (chosenPerson == nil ? [] : [.nextFace, .name]) + [
      .left, .right, .previousHighlight, .nextHighlight, .play, .markIn, .markOut, .playHighlights, .export, .search,
      .keep,
      .dismiss, .mute, .openOutside,
    ]
  }

  func status(_ context: Context) -> String {
    if let markStart {
      return "Marking from \(markStart.asPreciseClock); \(context.key(.markOut, in: scope)) ends the mark"
    }
    if let status = search.status(at: time) { return status }
    guard let current else { return details.levels.isEmpty || highlights.isEmpty ? details.whyNoHighlights : "" }
    return "\(current.span.lowerBound.asPreciseClock)–\(current.span.upperBound.asPreciseClock)  "
      + current.story
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    ScrubberView(page: self, context: context).draw(on: &canvas)
  }

  func drawField(on canvas: inout Canvas, _ context: Context) { search.drawField(on: &canvas) }
}
