import Basics
import Library
import Model
import Screen

/// Shows the parts of a film before it is written. The user can play, drop, swap and reorder them.
struct FilmPage: GridPage, PlayingPage {
  /// What undo brings back.
  private struct Version {
    var reel: Reel
    /// The parts, or why there are none. It is nil while they are being chosen.
    var draft: Result<ReelDraft, Problem>?
    var title: String?
    var music: BytePath?
    /// Whether the user has changed the parts since they were chosen.
    var isArranged = false
  }

  /// The lengths to choose from, in seconds.
  private static let lengths = [15.0, 30, 45, 60, 90, 120, 180, 300, 600]

  let scope = KeyScope.film
  let isChangingVideo = false
  var grid = Grid<ReelPart>()
  private var version: Version
  private var earlier: [Version] = []
  private var undone: [Version] = []
  private var preview: FilmPreview?
  /// Music that the user has chosen, while it is being checked.
  private var uncheckedMusic: BytePath?
  /// Whether the user has been warned that leaving loses the arrangement, and has pressed no other key since.
  private var isWarned = false

  init(_ reel: Reel) { version = Version(reel: reel) }

  private var draft: ReelDraft { (try? version.draft?.get()) ?? ReelDraft() }
  private var length: Double { draft.parts.map(\.span.length).reduce(version.title == nil ? 0 : Film.titleLength, +) }
  private var isGrowingUp: Bool { if case .growingUp = version.reel.source { true } else { false } }

  func layout(_ context: Context) -> GridLayout {
    let shape: GridLayout.Shape = isGrowingUp ? .square : .own { [parts = draft.parts] in parts[safe: $0]?.item?.size }
    return GridLayout(
      [GridSection(count: draft.parts.count)], in: context.body.dropping(top: 2), captionLines: 1, shape: shape,
      shrinksToFit: true, context)
  }

  func requests(_ context: Context) -> [any Request] {
    let parts: [any Request] = version.draft == nil ? [ReelRequest(version.reel)] : []
    return parts + (uncheckedMusic.map { [MusicRequest($0)] } ?? [])
  }

  mutating func receive(_ answer: Answer, _ context: Context) -> [Intent] {
    if let (request, reply) = answer.to(ReelRequest.self), request.reel == version.reel, version.draft == nil {
      version.draft = reply
      grid.put(at: 0, layout(context))
    }
    guard let (request, problem) = answer.to(MusicRequest.self), request.path == uncheckedMusic else { return [] }
    uncheckedMusic = nil
    if let problem { return [.complain(problem)] }
    change { $0.music = request.path }
    return []
  }

  mutating func observe(_ event: PageEvent, _ context: Context) {
    switch event {
    case .titleChosen(let title): change { $0.title = title }
    case .musicChosen(let path?): uncheckedMusic = path
    case .musicChosen(nil): change { $0.music = nil }
    default: break
    }
  }

  private mutating func change(_ edit: (inout Version) -> Void) {
    earlier.append(version)
    undone = []
    edit(&version)
    preview = nil
  }

  private mutating func chooseAgain(_ edit: (inout Reel) -> Void) {
    change { version in
      edit(&version.reel)
      version.draft = nil
      version.isArranged = false
    }
  }

  private mutating func arrange(leavingCursorAt index: Int, _ context: Context, _ edit: (inout ReelDraft) -> Void) {
    var arranged = draft
    edit(&arranged)
    change { version in
      version.draft = .success(arranged)
      version.isArranged = true
    }
    grid.put(at: index, layout(context))
  }

  mutating func performOnPage(_ action: Action, _ context: Context) -> [Intent]? {
    let wasWarned = exchange(&isWarned, with: false)
    switch action {
    case .back where preview != nil: preview = nil
    case .back where version.isArranged && !wasWarned && context.exportProgress == nil:
      isWarned = true
      return [.note("\(context.key(.back)) again leaves, and forgets how you arranged the parts")]
    case .switchView where !isGrowingUp:
      chooseAgain { reel in
        reel.isKeptOnly.toggle()
        if case .selection = reel.source { return }
        reel.length = reel.isKeptOnly ? nil : Reel.usualLength
      }
    case .switchView: return [.explain("A film of growing up always has one face for each year")]
    case .longer, .shorter:
      let present = version.reel.length ?? length
      let next = action == .longer ? Self.lengths.first { $0 > present } : Self.lengths.last { $0 < present }
      guard let next else { return [.explain("The film cannot be made \(action.rawValue) here")] }
      chooseAgain { $0.length = next }
    case .undo, .redo:
      guard let other = action == .undo ? earlier.popLast() : undone.popLast() else {
        return [.explain("There is no change of the film to \(action.rawValue)")]
      }
      if action == .undo { undone.append(version) } else { earlier.append(version) }
      version = other
      preview = nil
      grid.put(at: grid.cursor, layout(context))
    case .title:
      var prompt = PromptDialog("Title:", text: version.title ?? "") { text, _ in
        [.tell(.titleChosen(try Film.title(typed: text)))]
      }
      prompt.ifEmpty = [.tell(.titleChosen(nil))]
      return [.show(prompt)]
    case .music:
      let suggestion = version.music.map(context.shortened) ?? "~/"
      var prompt = PathDialog("Music file:", suggesting: suggestion, offersMusic: true) { [.tell(.musicChosen($0))] }
      prompt.ifEmpty = [.tell(.musicChosen(nil))]
      return [.show(prompt)]
    default: return nil
    }
    return []
  }

  mutating func perform(_ action: Action, on part: ReelPart, _ context: Context) -> [Intent]? {
    let index = grid.cursor
    switch action {
    case .play where preview != nil: preview?.isPlaying.toggle()
    case .play, .open: preview = FilmPreview(of: part, goesOn: action == .play, after: preview)
    case .dismiss:
      guard draft.parts.count > 1 else { return [.explain("a film needs at least one part")] }
      arrange(leavingCursorAt: index, context) { $0.spares.append($0.parts.remove(at: index)) }
    case .swap:
      guard let spare = draft.spare(for: part) else { return [.explain("There is nothing else to put here")] }
      arrange(leavingCursorAt: index, context) { draft in
        draft.parts[index] = draft.spares.remove(at: spare)
        if !part.isVideo && !draft.parts[index].isVideo { draft.parts[index].span = part.span }
        draft.spares.append(part)
      }
    case .moveEarlier, .moveLater:
      let other = index + (action == .moveLater ? 1 : -1)
      guard draft.parts.indices.contains(other) else { return [.explain("This part is at that end already")] }
      arrange(leavingCursorAt: other, context) { $0.parts.swapAt(index, other) }
    case .export:
      preview = nil
      return [
        .show(ExportQuestions.film(Film(.arranged(draft.parts), title: version.title, music: version.music), context))
      ]
    default: return nil
    }
    return []
  }

  mutating func cursorMoved() {
    if let playing = preview, let current { preview = FilmPreview(of: current, goesOn: playing.goesOn, after: playing) }
  }

  var isAnimating: Bool { preview?.isPlaying == true }
  var playback: Playback { preview?.playback ?? Playback(time: 0) }

  mutating func advance(by seconds: Double) {
    preview?.advance(by: seconds)
    guard let finished = preview, finished.isFinished else { return }
    preview = nil
    guard finished.goesOn, let next = draft.parts[safe: grid.cursor + 1] else { return }
    grid.stepForward()
    preview = FilmPreview(of: next, goesOn: true, after: finished)
  }

  func hints(_ context: Context) -> [Action] {
    guard current != nil else { return [.switchView, .undo] }
    return [.export, .play, .dismiss, .swap, .moveEarlier, .moveLater, .open, .undo]
  }

  func status(_ context: Context) -> String {
    guard let part = current else { return "" }
    var story: String?
    if case .video(let highlight) = part.content, !highlight.reasons.isEmpty { story = highlight.story }
    let span = part.isVideo ? " \(part.span.lowerBound.asPreciseClock)–\(part.span.upperBound.asPreciseClock)" : ""
    return ["\(grid.cursor + 1) of \(draft.parts.count)", "\(part.path.name)" + span, story].compactMap { $0 }.joined(
      separator: " · ")
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    drawChoices(on: &canvas, in: context.body.inset(x: 2), context)
    let area = context.body.dropping(top: 2)
    switch version.draft {
    case nil: canvas.message("Choosing the parts", "", in: area)
    case .failure(let problem): canvas.message("Nothing to make a film of", problem.description.sentenceCased, in: area)
    case .success:
      if let preview { preview.draw(on: &canvas, in: area, context) } else { drawGrid(on: &canvas, context) }
    }
  }

  /// Draws two lines: what the film is made of, and how it is dressed. Each choice shows its key, and can be clicked.
  private func drawChoices(on canvas: inout Canvas, in area: Rect, _ context: Context) {
    func choice(_ actions: [Action], _ value: [Span], in line: inout Rect) {
      let keys = actions.map { context.key($0, in: scope) }.joined(separator: " ")
      let used = canvas.write([Span(keys + " ", .key)] + value, in: line)
      canvas.addTarget(Rect(x: line.x, y: line.y, width: used, height: 1), as: .action(actions[actions.count - 1]))
      line = line.dropping(left: used + 3)
    }
    func option(_ text: String, isOn: Bool) -> Span { Span((isOn ? "● " : "○ ") + text, isOn ? .selected : .muted) }
    var first = area.row(0)
    let isKept = version.reel.isKeptOnly
    if isGrowingUp {
      first = first.dropping(left: canvas.write("Growing up", .title, in: first) + 3)
    } else {
      choice([.switchView], [option("the best  ", isOn: !isKept), option("what I kept", isOn: isKept)], in: &first)
    }
    let amount = "\(length.rounded().asClock) in \(draft.parts.count.counted("part"))"
    choice([.shorter, .longer], [Span(amount, .title)], in: &first)
    canvas.write(draft.omissions.joined(separator: "; "), .highlight, in: first)
    var second = area.row(1)
    let title = version.title.map { Span($0.truncated(to: area.width / 2), .title) } ?? Span("add a title", .muted)
    choice([.title], [title], in: &second)
    choice([.music], [version.music.map { Span("♪ \($0.name)", .title) } ?? Span("add music", .muted)], in: &second)
  }

  func element(at index: Int) -> ReelPart? { draft.parts[safe: index] }

  func tile(for part: ReelPart) -> Tile {
    guard let item = part.item else { return Tile() }
    let date = [Span(item.taken?.date ?? "", .muted)]
    switch part.content {
    case .video(let highlight):
      let middle = (part.span.lowerBound + part.span.upperBound) / 2
      return Tile(
        picture: .storedFrame(item: item.id, time: middle), captions: date,
        badge: "▶ \(Int(part.span.length.rounded())) s",
        picks: highlight.isKept ? [Span(highlight.sign, .success)] : [])
    case .photo: return Tile(picture: .thumbnail(item: item.id), captions: date, picks: item.pickSigns)
    case .face(let face): return Tile(picture: .face(face.id), captions: [Span(face.yearAndAge, .muted)])
    }
  }
}

extension ReelDraft {
  /// Returns the index of the spare that fits a part's place best: one of its kind and its day, if there is any. A face
  /// is only ever swapped for another of its year.
  fileprivate func spare(for part: ReelPart) -> Int? {
    if case .face = part.content { return spares.firstIndex { $0.item?.attested?.year == part.item?.attested?.year } }
    let alike = spares.indices.filter { spares[$0].isVideo == part.isVideo }
    return alike.first { spares[$0].item?.taken?.date == part.item?.taken?.date } ?? alike.first ?? spares.indices.first
  }
}
