import Basics
import Library
import Model
import Screen

/// Asks one question at a time. The next one is already loaded, so answering never waits for the grouping.
struct ReviewPage: Page {
  let scope = KeyScope.review
  private var queue: [Question]?
  private var current: Question?
  private var skipped: Set<Set<PersonID>> = []
  /// The questions that were answered. The library still lists each for a short time afterwards.
  private var answered: [Set<PersonID>] = []
  /// The question whose answer was undone. It is asked again as soon as the library lists it.
  private var recalled: Set<PersonID>?
  private var samples: [PersonID: [Face]] = [:]
  private var longShotCount = 0
  private var takesLongShots = false

  private var offersLongShots: Bool { queue != nil && current == nil && !takesLongShots && longShotCount > 0 }

  private var open: [Question] { (queue ?? []).filter { !skipped.contains($0.id) && !answered.contains($0.id) } }

  private var next: Question? { open.first { $0.id != current?.id } }
  private var peopleAtHand: [PersonID] {
    [current, next].compactMap { $0 }.flatMap { [$0.person.id, $0.candidate.id] }
  }

  func requests(_ context: Context) -> [any Request] {
    let faces = peopleAtHand.unique.map { FacesRequest(list: .sample(person: $0), range: 0..<QuestionView.mostFaces) }
    return faces + [QuestionsRequest(limit: 50 * (2 + skipped.count / 50), withLongShots: takesLongShots)]
  }

  mutating func receive(_ answer: Answer, _ context: Context) -> [Intent] {
    if let (request, window) = answer.to(FacesRequest.self), case .sample(let person) = request.list {
      let wanted = peopleAtHand
      samples = samples.filter { wanted.contains($0.key) }
      samples[person] = window.elements
    }
    guard let (_, latest) = answer.to(QuestionsRequest.self) else { return [] }
    queue = latest.questions
    longShotCount = latest.longShotCount
    let open = open
    // The question on the screen stays, or the user would answer one that they have not seen.
    current = open.first { $0.id == recalled } ?? open.first { $0.id == current?.id } ?? current ?? open.first
    if current?.id == recalled { recalled = nil }
    return []
  }

  mutating func observe(_ event: PageEvent, _ context: Context) {
    if case .tabSelected = event { self = ReviewPage() }
  }

  mutating func perform(_ action: Action, _ context: Context) -> [Intent]? {
    if action == .undo { recalled = answered.popLast() }
    if action == .open && offersLongShots {
      takesLongShots = true
      queue = nil
      return []
    }
    guard let question = current else { return nil }
    switch action {
    case .same, .different:
      answered.append(question.id)
      if action == .same { queue?.removeAll { $0.id.contains(question.candidate.id) } }
      current = open.first
      recalled = nil
      return [.correct(question.answer(isSame: action == .same))]
    case .skip:
      skipped.insert(question.id)
      current = open.first
      recalled = nil
      return []
    case .name:
      return [.show(NameDialog.naming(question.candidate.id, seenAs: question.face.id, now: question.candidate.name))]
    case .open: return [.push(PersonPage(person: question.candidate))]
    default: return nil
    }
  }

  func hints(_ context: Context) -> [Action] {
    current == nil ? [.undo, .people] : [.same, .different, .skip, .name, .undo, .open]
  }

  func status(_ context: Context) -> String {
    current.map {
      "\(answered.count) answered · " + ($0.isUseful ? "" : "a long shot · ") + context.pathLine($0.face.item)
    } ?? ""
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    guard let question = current else {
      drawEmpty(on: &canvas, context)
      return
    }
    QuestionView(question: question, samples: samples).draw(on: &canvas, context)
    guard let next else { return }
    var unseen = Canvas(size: context.size, theme: context.themes[0])
    QuestionView(question: next, samples: samples).draw(on: &unseen, context)
    canvas.frame.upcoming = unseen.frame.placements
  }

  private func drawEmpty(on canvas: inout Canvas, _ context: Context) {
    guard queue != nil else {
      canvas.message("Looking for questions…", "", in: context.body)
      return
    }
    guard context.analysis != .notAgreed else {
      canvas.emptyLibrary("questions", needsAnalysis: true, context)
      return
    }
    let sentences = [
      skipped.isEmpty ? nil : "Press \(context.key(.review)) to go through the \(skipped.count) that you skipped.",
      offersLongShots
        ? "Press \(context.key(.open)) for \(longShotCount.counted("long shot")): unlikely, or about two strangers."
        : skipped.isEmpty ? "No two groups look alike enough to ask about." : nil,
      "Press \(context.key(.people)) to name people; new names and photos may bring new questions.",
    ]
    let title = offersLongShots ? "The useful questions are over" : "No more questions"
    canvas.message(title, sentences.compactMap { $0 }.joined(separator: " "), in: context.body)
  }
}
