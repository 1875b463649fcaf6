import Basics
import Library
import Model
import Screen

extension BrowserState {
  package mutating func update(_ event: Event) -> [Effect] {
    var effects: [Effect] = []
    if case .input(let input) = event, urgentAction(for: input) == nil {
      typeAhead.held.append(input)
    } else {
      effects = step(event)
    }
    while let input = typeAhead.held.first {
      guard !mustWait(input) else {
        typeAhead.isBackedUp = true
        return effects
      }
      typeAhead.held.removeFirst()
      effects += step(.input(input))
    }
    typeAhead.isBackedUp = false
    return effects
  }

  /// Returns whether an input must wait for the last decision to show. Input to a dialog does not, since the dialog
  /// already knows its subject. Nor does any input while another process is waited for, which could take any time.
  private func mustWait(_ input: Input) -> Bool {
    if dialog == nil, (page as? any PlayingPage)?.isChangingVideo == true { return true }
    guard !typeAhead.isSettled, dialog == nil, waits.isEmpty else { return false }
    if typeAhead.isBackedUp { return true }
    var trial = self
    return trial.handle(input).contains { if case .effect(.correct) = $0 { true } else { false } }
  }

  /// Returns the action of a control key that works whatever is open. Text fields have no use for these keys.
  private func urgentAction(for input: Input) -> Action? {
    guard case .key(let key) = input, key.modifiers == .control,
      let action = context.keymap.action(for: key, in: .everywhere)
    else { return nil }
    return [.quit, .redraw, .suspend].contains(action) ? action : nil
  }

  private mutating func step(_ event: Event) -> [Effect] {
    var effects = follow(handle(event))
    if let report = untoldArrivals, isBetweenTasks {
      dialog = ArrivalDialog(report: report)
      untoldArrivals = nil
    }
    if let news = untoldNews, isBetweenTasks {
      dialog = NewsDialog(news)
      untoldNews = nil
    }
    context.tip = tour.tip(for: page, context)
    var playback = (page as? any PlayingPage)?.playback
    // An open dialog pauses the picture, so it pauses the sound too.
    if !isAnimating { playback?.run = nil }
    if let order = context.sound.follow(playback, on: tab) { effects.append(.sound(order)) }
    if context.analysis != .opening { effects += loads() }
    typeAhead.settle(ifAnswered: wanted)
    if context.progress == nil, dialog == nil, typeAhead.isSettled, typeAhead.held.isEmpty {
      page.observe(.idle, context)
    }
    return effects
  }

  /// Whether a message would interrupt nothing: the first page of a tab is shown, and nothing is being typed.
  private var isBetweenTasks: Bool {
    dialog == nil && stack.count == 1 && (page as? PhotosPage)?.isTyping != true && typeAhead.isSettled
      && typeAhead.held.isEmpty
  }

  private mutating func loads() -> [Effect] {
    let earlier = wanted
    let offer: [any Request] = context.isCorrecting ? [] : justNamed.map { [SheetRequest(.about(.more($0)))] } ?? []
    wanted = (page.requests(context) + (dialog?.requests(context) ?? []) + [NamesRequest()] + offer + tour.requests).map
    {
      [typeAhead] in
      AnyRequest($0, generation: typeAhead.generation)
    }
    let missing = wanted.filter { !requested.contains($0) }
    requested = Set(wanted)
    return earlier.filter { !requested.contains($0) }.map(Effect.withdraw) + missing.map(Effect.load)
  }

  private mutating func handle(_ event: Event) -> [Intent] {
    switch event {
    case .input(let input): return handle(input)
    case .resized(let size, let cell):
      context.size = size
      context.cell = cell
      fitTiles()
    case .opened(let hasAgreed, let hasFolders):
      context.hasFolders = hasFolders
      context.analysis = hasAgreed ? .agreed : .notAgreed
      guard hasFolders else { return [] }
      return hasAgreed ? [.effect(.scan)] : [.show(AgreementDialog())]
    case .progress(let progress): context.progress = progress
    case .waiting(let sentence?): waits.append(sentence)
    case .waiting(nil): waits = waits.dropLast()
    case .blocked(let obstacle):
      context.analysis = .blocked(obstacle)
      // An open dialog is not replaced, so that a name being typed is not lost. The People and Data screens give the
      // reason too.
      return dialog == nil ? [.show(ObstacleDialog(obstacle: obstacle))] : [.complain(obstacle.problem)]
    case .arrived(let report): untoldArrivals = report
    // The dialog loads everything since its first intake, so the earliest news covers all that follow.
    case .news(let news): if !(dialog is NewsDialog) { untoldNews = untoldNews ?? news }
    case .libraryChanged:
      requested = []
      context.isVocabularyCurrent = false
    case .corrected:
      typeAhead.correctionEnded()
      return handle(.libraryChanged)
    case .foldersChanged:
      return [.agreed, .notAgreed].contains(context.analysis) && !context.isWiped ? [.effect(.scan)] : []
    case .agreementChanged(true) where context.analysis == .notAgreed:
      context.analysis = .agreed
      context.isWiped = false
    case .agreementChanged(false) where context.analysis != .notAgreed: return [.setAnalysis(.notAgreed)]
    case .agreementChanged: break
    case .catalogSeen(let identity):
      let wasReplaced = catalogIdentity != nil && catalogIdentity != identity
      catalogIdentity = identity
      if wasReplaced { return [.forgetWhatWasLoaded] }
    case .loaded(let answer): return receive(answer)
    case .loadFailed(let request, let reason):
      typeAhead.noteAnswer(to: request)
      return [.complain(reason)]
    case .tick(let seconds):
      let step = context.sound.pictureStep(in: seconds * ((page as? any PlayingPage)?.playback.speed ?? 1))
      guard var animated = page as? any AnimatedPage else { break }
      animated.advance(by: step)
      page = animated
    case .sound(let report):
      let time = (page as? any PlayingPage)?.playback.time ?? 0
      return context.sound.receive(report, at: time)
    case .exportProgress(let progress): context.exportProgress = progress
    case .exportWouldOverwrite(let export): return [.show(ExportQuestions.overwrite(export, context))]
    case .done(let text): return [.note(text)]
    case .failed(let text):
      justNamed = nil
      return [.complain(text)]
    }
    return []
  }

  private mutating func receive(_ answer: Answer) -> [Intent] {
    typeAhead.noteAnswer(to: answer.request)
    if let (_, people) = answer.to(NamesRequest.self) {
      context.names = people
      if !people.isEmpty { tour.finish(.name) }
      return []
    }
    if let (_, vocabulary) = answer.to(VocabularyRequest.self) {
      context.vocabulary = vocabulary
      context.isVocabularyCurrent = true
      return []
    }
    guard requested.contains(answer.request) else { return [] }
    if let justNamed, let (request, sheet) = answer.to(SheetRequest.self), request.choice == .about(.more(justNamed)) {
      self.justNamed = nil
      guard let sheet, sheet.longShotCount < sheet.entries.count else {
        if notice?.role == .success { notice?.text += "; no other face is likely to be theirs" }
        return []
      }
      return dialog == nil ? [.push(SheetPage(showing: sheet))] : []
    }
    tour.receive(answer)
    dialog?.receive(answer, context)
    return page.receive(answer, context) + approachBookmark() + performPendingAction()
  }

  private mutating func handle(_ input: Input) -> [Intent] {
    notice = nil
    justNamed = nil
    pendingPositions = []
    pendingAction = nil
    if let action = urgentAction(for: input) { return performEverywhere(action) }
    if dialog?.passesOn(input, context) == true { dialog = nil }
    if dialog != nil {
      guard let intents = dialog?.handle(input, context) else { return [] }
      dialog = nil
      if intents.isEmpty, var grid = page as? any GridPage {
        grid.restoreSelection()
        page = grid
      }
      return intents
    }
    if var typing = page as? any TypingPage, let intents = typing.type(input, context) {
      page = typing
      return intents
    }
    switch input {
    case .key(let key):
      return context.keymap.action(for: key, in: page.scope).map { perform($0) } ?? [
        .explain(context.keymap.explanation(of: key))
      ]
    case .paste: return []
    case .mouse(let mouse): return point(mouse)
    }
  }

  private mutating func point(_ mouse: Mouse) -> [Intent] {
    let isWheel = mouse.kind == .wheelUp || mouse.kind == .wheelDown
    if isWheel && !(page is any WheelPage) { return page.perform(mouse.kind == .wheelUp ? .up : .down, context) ?? [] }
    guard let (rect, target) = draw().targets.last(where: { $0.rect.contains(mouse.position) }) else { return [] }
    switch target {
    case .action(let action): return mouse.kind == .drag || isWheel ? [] : perform(action)
    case .tab(let chosen): return mouse.kind == .drag || isWheel ? [] : select(chosen)
    case .spot(let spot):
      guard var clickable = page as? any ClickablePage else { return [] }
      defer { page = clickable }
      return clickable.point(mouse, at: spot, in: rect, context)
    }
  }

  private mutating func follow(_ intents: [Intent]) -> [Effect] {
    var effects: [Effect] = []
    for intent in intents {
      switch intent {
      case .push(let next):
        stack.append(next)
        requested = []
      case .pop where stack.count > 1:
        stack.removeLast()
        requested = []
      case .pop: break
      case .popViewer(let index):
        effects += follow([.pop])
        page.observe(.viewerClosed(at: index), context)
      case .show(let next): dialog = next
      case .perform(let action): effects += follow(page.perform(action, context) ?? [])
      case .run(let binding): effects += follow(run(binding))
      case .open(let next, let chosen):
        tab = chosen
        stack = [stack[0]] + [next].compactMap { $0 }
        page.observe(.tabSelected, context)
        requested = []
      case .tell(let event): page.observe(event, context)
      case .effect(let effect):
        if effect == .scan || effect == .agree { context.isWiped = false }
        if case .correct(.name(let person, let name)) = effect {
          page.observe(.named(person, name), context)
          if page.scope != .review && !context.names.contains(where: { $0.id == person }) { justNamed = person }
        }
        context.remember(effect)
        if case .correct = effect { typeAhead.correctionBegan() }
        effects.append(effect)
      case .note(let text): notice = (text, .success)
      case .explain(let text): notice = (text.sentenceCased, .highlight)
      case .complain(let text): notice = (text.sentenceCased, .error)
      case .setAnalysis(let analysis):
        context.analysis = analysis
        guard analysis == .notAgreed else { break }
        context.isWiped = true
        effects += follow([.forgetWhatWasLoaded])
      case .forgetWhatWasLoaded:
        forgetPages()
        effects.append(.forgetPictures)
      }
    }
    return effects
  }
}
